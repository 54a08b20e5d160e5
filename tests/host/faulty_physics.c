/* The real physics plugin behind a table with one fault, which the build chooses as FAULT. */
#include <cairn/physics.h>
#include <cairn/plugin.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum fault {
    sound, /* only its file differs */
    wrong_abi,
    short_table,
    exits_on_load,
    crashes_on_load,
    crashes_on_restore,
    crashes_on_step,
    hangs_on_step,
    crashes_on_unload,
    crashes_later,
    hangs_later,
    drops_a_part,
    reads_only_text,
    drifts,
    leaks
};

/* The step of a world at which a late fault strikes. */
enum { LATE_STEP = 40 };

static const enum fault fault = FAULT;
static const cairn_physics *real;
static cairn_physics table;

static void apply(cairn_world *world, const char *command) {
    cairn_error error;
    real->apply(world, (cairn_bytes){command, strlen(command)}, NULL, &error);
}

static cairn_world *open_world(const cairn_host *host, const cairn_world_source *source,
                               cairn_error *error) {
    static void *lost; /* where a leak checker finds it, since only the host's count should */
    if (fault == crashes_on_restore && source->chunk_count)
        abort();
    if (fault == leaks) {
        void **block = host->allocate(host, sizeof lost);
        if (block) {
            *block = lost;
            lost = block;
        }
    }
    if (fault == reads_only_text && source->chunk_count) {
        snprintf(error->message, sizeof error->message, "these chunks mean nothing to it");
        return NULL;
    }
    cairn_world *world = real->open(host, source, error);
    if (world && fault == drops_a_part)
        apply(world, "{\"op\": \"remove\", \"part\": \"box3\"}");
    return world;
}

static bool gather(void *stream, const void *data, size_t size) {
    return fwrite(data, 1, size, stream) == size;
}

static bool save_as_text(cairn_world *world, const cairn_chunk_sink *chunks, cairn_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool done = real->write_text(world, &(cairn_sink){stream, gather}, error);
    fclose(stream);
    cairn_chunk chunk = {
        CAIRN_TEXT_CHUNK, 1, CAIRN_CHUNK_REQUIRED, CAIRN_PHYSICS_OWNER, {text, size}};
    done = done && chunks->write(chunks->context, &chunk);
    free(text);
    return done;
}

static bool step(cairn_world *world, cairn_error *error) {
    cairn_world_status status = {.size = sizeof status};
    real->status(world, &status);
    bool is_late = status.step == LATE_STEP;
    if (fault == crashes_on_step || (fault == crashes_later && is_late))
        abort();
    if (fault == hangs_on_step || (fault == hangs_later && is_late))
        for (;;)
            pause();
    if (fault == drifts && is_late)
        apply(world, "{\"op\": \"impulse\", \"part\": \"box23\", \"impulse\": [0.01, 0, 0]}");
    return real->step(world, error);
}

__attribute__((constructor)) static void load(void) {
    if (fault == exits_on_load)
        _exit(EXIT_SUCCESS);
    if (fault == crashes_on_load)
        abort();
    const cairn_plugin *plugin = dlsym(dlopen(PHYSICS_LIBRARY, RTLD_NOW), CAIRN_PLUGIN_SYMBOL);
    real = plugin->find_interface(CAIRN_PHYSICS);
    table = *real;
    table.open = open_world;
    table.step = step;
    if (fault == reads_only_text)
        table.save = save_as_text;
    if (fault == short_table)
        table.size = offsetof(cairn_physics, step);
}

__attribute__((destructor)) static void unload(void) {
    if (fault == crashes_on_unload)
        abort();
}

static const void *find_interface(const char *id) {
    return strcmp(id, CAIRN_PHYSICS) ? NULL : &table;
}

const cairn_plugin cairn_plugin_entry = {
    .size = sizeof(cairn_plugin),
    .abi_version = FAULT == wrong_abi ? 99 : CAIRN_ABI_VERSION,
    .kind = "physics",
    .name = "Faulty physics",
    .version = "0",
    .find_interface = find_interface,
};
