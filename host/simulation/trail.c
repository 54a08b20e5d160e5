#include "simulation/trail.h"

#include "swap/library.h"

typedef struct trail_entry {
    uint64_t position; /* the number of actions before it */
    cairn_command command;
} trail_entry;

void trail_restart(trail *path, cairn_bytes world, cairn_library *library) {
    library_hold(library);
    trail_release(path);
    path->library = library;
    buffer_append(&path->start, world.data, world.size);
}

void trail_release(trail *path) {
    buffer_release(&path->start);
    buffer_release(&path->entries);
    arena_release(&path->memory);
    library_drop(path->library);
    *path = (trail){0};
}

void trail_add_step(trail *path) {
    path->length++;
}

void trail_add_command(trail *path, const cairn_command *command) {
    trail_entry entry = {path->length++, command_copy(&path->memory, command)};
    buffer_append(&path->entries, &entry, sizeof entry);
}

size_t trail_command_bytes(const trail *path) {
    return path->entries.size + path->memory.size;
}

bool trail_is_whole(const trail *path) {
    return path->library && !path->start.failed && !path->entries.failed && !path->memory.failed;
}

trail_reader trail_read(const trail *path) {
    return (trail_reader){.entries = (const trail_entry *)path->entries.data,
                          .entry_count = path->entries.size / sizeof(trail_entry),
                          .length = path->length};
}

bool trail_next(trail_reader *reader, const cairn_command **command) {
    if (reader->position == reader->length)
        return false;
    *command = NULL;
    if (reader->entry_count && reader->entries->position == reader->position) {
        *command = &reader->entries++->command;
        reader->entry_count--;
    }
    reader->position++;
    return true;
}
