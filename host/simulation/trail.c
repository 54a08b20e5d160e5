#include "simulation/trail.h"

#include "swap/library.h"

void trail_restart(trail *path, cairn_bytes world, cairn_library *library) {
    library_hold(library);
    trail_release(path);
    path->library = library;
    buffer_append(&path->start, world.data, world.size);
}

void trail_release(trail *path) {
    buffer_release(&path->start);
    buffer_release(&path->commands);
    library_drop(path->library);
    *path = (trail){0};
}

void trail_add_step(trail *path) {
    path->length++;
}

void trail_add_command(trail *path, cairn_bytes command) {
    put_varint(&path->commands, path->length++);
    put_sized(&path->commands, command);
}

bool trail_is_whole(const trail *path) {
    return path->library && !path->start.failed && !path->commands.failed;
}

trail_reader trail_read(const trail *path) {
    return (trail_reader){.commands = reader_over(buffer_bytes(&path->commands)),
                          .length = path->length};
}

bool trail_next(trail_reader *reader, cairn_bytes *command) {
    if (reader->position == reader->length)
        return false;
    *command = (cairn_bytes){0};
    byte_reader ahead = reader->commands;
    if (reader_remaining(&ahead) && take_varint(&ahead) == reader->position) {
        *command = take_sized(&ahead);
        reader->commands = ahead;
    }
    reader->position++;
    return true;
}
