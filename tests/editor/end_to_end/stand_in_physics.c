/* Another build of the physics plugin, to swap in. It passes every call to the real one; and with
 * CRASHES it fails as a real bug does, only once it has passed its trial and run for a second. */
#include <cairn/physics.h>
#include <cairn/plugin.h>
#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { STEPS_BEFORE_CRASHING = 60 };

static const cairn_physics *real_physics;
static cairn_physics own_physics;

static bool step(cairn_world *world, cairn_error *error) {
    static unsigned steps;
    static time_t began;
    if (steps++ == 0)
        began = time(NULL);
    if (CRASHES && steps > STEPS_BEFORE_CRASHING && time(NULL) > began)
        raise(SIGSEGV);
    return real_physics->step(world, error);
}

static const void *find_interface(const char *id) {
    static const cairn_plugin *real;
    if (!real) {
        void *library = dlopen(REAL_PHYSICS_PATH, RTLD_NOW | RTLD_LOCAL);
        real = library ? dlsym(library, CAIRN_PLUGIN_SYMBOL) : NULL;
        if (!real)
            return NULL;
        real_physics = real->find_interface(CAIRN_PHYSICS);
        own_physics = *real_physics;
        own_physics.step = step;
    }
    return strcmp(id, CAIRN_PHYSICS) ? real->find_interface(id) : &own_physics;
}

const cairn_plugin cairn_plugin_entry = {
    .size = sizeof(cairn_plugin),
    .abi_version = CAIRN_ABI_VERSION,
    .kind = "physics",
    .name = "Stand-in",
    .version = CRASHES ? "crashing" : "good",
    .find_interface = find_interface,
};
