/* What a game's calls cost beside its step, for callgrind to count. instructions.sh runs it.
 *
 *   benchmark_calls CASE STATIC_PARTS
 *
 * Only what measured() calls is counted. It prints how many times that did the case's thing. The
 * world is a small game's: crates that slide about on a floor, some stacked and some hinged. */
#include <cairn/cairn.h>
#include <formats/array.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 10, ROWS = 10, LEVELS = 2, CRATES = COLUMNS * ROWS * LEVELS, DOORS = 8 };
enum { WARM_STEPS = 30, ROUNDS = 20, SHOTS = 10 };

typedef struct level {
    cairn_sim *sim;
    cairn_id crates[CRATES];
    int round;
} level;

static void require(const level *game, bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "benchmark_calls: %s\n", cairn_last_error(game->sim));
        exit(1);
    }
}

static cairn_id add_box(const level *game, cairn_motion motion, double x, double y, double z) {
    cairn_id id =
        cairn_add_part(game->sim, &(cairn_part_desc){.shape = {CAIRN_SHAPE_BOX, .size = {1, 1, 1}},
                                                     .motion = motion,
                                                     .position = {x, y, z},
                                                     .mass = 10});
    require(game, id);
    return id;
}

static void build(level *game, int static_parts) {
    enum { STATIC_ROW = 200 };
    cairn_sim *sim = game->sim;
    require(game, cairn_set_settings(sim, &(cairn_settings_desc){.given.sleep = true}));
    require(game, cairn_add_part(sim, &(cairn_part_desc){.shape.type = CAIRN_SHAPE_PLANE,
                                                         .layer = "terrain"}));
    for (int i = 0; i < static_parts; i++) {
        int column = i % STATIC_ROW, row = i / STATIC_ROW;
        add_box(game, CAIRN_MOTION_STATIC, 2 * column, 0.5, -10 - 2 * row);
    }
    for (int i = 0; i < CRATES; i++) {
        int column = i % COLUMNS, row = i / COLUMNS % ROWS, height = i / (COLUMNS * ROWS);
        game->crates[i] = add_box(game, CAIRN_MOTION_DYNAMIC, 2 * column, 0.5 + height, 2 * row);
    }
    for (int i = 0; i < DOORS; i++)
        require(game, cairn_add_constraint(
                          sim, &(cairn_constraint_desc){
                                   .type = CAIRN_CONSTRAINT_HINGE,
                                   .b = add_box(game, CAIRN_MOTION_DYNAMIC, -5, 1, 3 * i),
                                   .at = {-5.5, 1, 3 * i}}));
}

/* Each case returns how many times it has done its thing. */

static int do_nothing(level *game) {
    (void)game;
    return 1;
}

static int step(level *game) {
    require(game, cairn_step(game->sim));
    return 1;
}

/* Too gently to move them, so that a step has the same contacts as without. */
static int push(level *game) {
    static const float force[3] = {1, 0, 0.5f};
    bool succeeded = true;
    FOR_EACH_OF (crate, game->crates, CRATES)
        succeeded &= cairn_push(game->sim, *crate, force);
    require(game, succeeded);
    return CRATES;
}

static int push_and_step(level *game) {
    push(game);
    return step(game);
}

static int set_velocity(level *game) {
    static const float velocity[3] = {0.1f, 0, 0};
    bool succeeded = true;
    FOR_EACH_OF (crate, game->crates, CRATES)
        succeeded &= cairn_set_velocity(game->sim, *crate, velocity);
    require(game, succeeded);
    return CRATES;
}

static int add_parts(level *game) {
    for (int i = 0; i < SHOTS; i++)
        add_box(game, CAIRN_MOTION_DYNAMIC, 2 * i, 10, 2 * game->round);
    return SHOTS;
}

static int take_snapshot(level *game) {
    require(game, cairn_take_snapshot(game->sim, 0));
    return 1;
}

static int snapshot_and_step(level *game) {
    take_snapshot(game);
    return step(game);
}

static int restore_snapshot(level *game) {
    require(game, cairn_restore_snapshot(game->sim, 0));
    return 1;
}

static int cast_rays(level *game) {
    for (int i = 0; i < SHOTS; i++)
        require(game, cairn_cast_ray(game->sim, &(cairn_ray){{2 * i, 9, 4}, {0.1, -1, 0.2}, 0},
                                     NULL, &(cairn_hit){0}));
    return SHOTS;
}

typedef struct measure {
    const char *name;
    int (*before)(level *game); /* each round, and is not counted */
    int (*counted)(level *game);
    bool is_before_steps;
} measure;

static const measure measures[] = {{"step", do_nothing, step, false},
                                   {"pushed_step", do_nothing, push_and_step, false},
                                   {"push", step, push, false},
                                   {"set_velocity", step, set_velocity, false},
                                   {"add_part", do_nothing, add_parts, true},
                                   {"spawn_part", step, add_parts, false},
                                   {"snapshot", step, take_snapshot, false},
                                   {"restore", snapshot_and_step, restore_snapshot, false},
                                   {"ray", step, cast_rays, false}};

__attribute__((noinline)) int measured(const measure *chosen, level *game);

int measured(const measure *chosen, level *game) {
    volatile int times = chosen->counted(game); /* no tail call: callgrind has to see it return */
    return times;
}

int main(int count, char **arguments) {
    const measure *chosen = NULL;
    FOR_EACH_OF (each, measures, COUNT_OF(measures))
        if (count == 3 && !strcmp(each->name, arguments[1]))
            chosen = each;
    if (!chosen) {
        fprintf(stderr, "usage: benchmark_calls CASE STATIC_PARTS\n");
        return 2;
    }
    level game = {cairn_create(&(cairn_options){.threads = 1}, NULL), {0}, 0};
    if (!game.sim)
        return 1;
    build(&game, (int)strtol(arguments[2], NULL, 10));
    for (int i = 0; i < WARM_STEPS && !chosen->is_before_steps; i++)
        step(&game);

    /* The first round, in which lists grow, is left out. */
    int times = 0;
    for (; game.round <= ROUNDS; game.round++) {
        chosen->before(&game);
        times += game.round ? measured(chosen, &game) : 0 * chosen->counted(&game);
    }
    printf("%d\n", times);
    cairn_close(game.sim);
    return 0;
}
