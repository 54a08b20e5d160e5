/* A game with no display: a hero walks through a door, and shoots at a stack of crates. Then the
 * game rolls back and plays the same frames again, as one over a network would. */
#include <cairn/cairn.h>
#include <inttypes.h>
#include <stdio.h>

enum { CRATES = 5, FRAMES = 240, ROLLBACK_FRAME = 60, SHOT_FRAME = 150 };

/* Returns the door's hinge, or zero. */
static cairn_id build_level(cairn_sim *sim) {
    cairn_add_part(sim, &(cairn_part_desc){.shape.type = CAIRN_SHAPE_PLANE, .layer = "terrain"});
    for (int i = 0; i < CRATES; i++)
        cairn_add_part(sim, &(cairn_part_desc){.shape = {CAIRN_SHAPE_BOX, .size = {1, 1, 1}},
                                               .position = {12, 0.5 + i, 0},
                                               .mass = 20,
                                               .user_data = (uint64_t)i + 1});
    cairn_id door =
        cairn_add_part(sim, &(cairn_part_desc){.shape = {CAIRN_SHAPE_BOX, .size = {0.05f, 2, 1.2f}},
                                               .position = {3, 1.05, 0},
                                               .mass = 15});
    return cairn_add_constraint(sim, &(cairn_constraint_desc){.type = CAIRN_CONSTRAINT_HINGE,
                                                              .b = door,
                                                              .at = {3, 1.05, -0.6},
                                                              .limits = {-1.8, 1.8}});
}

static bool shoot(cairn_sim *sim, const cairn_mover *hero) {
    const cairn_ray aim = {.origin = {hero->feet[0], hero->feet[1] + 1.5, 0},
                           .direction = {1, 0, 0}};
    cairn_hit hit;
    if (!cairn_cast_ray(sim, &aim, NULL, &hit))
        return true;
    printf("hit crate %" PRIu64 " from %.1f m\n", cairn_user_data(sim, hit.part), hit.distance);
    return cairn_impulse(sim, hit.part, (const float[]){200, 0, 0}, hit.point);
}

static bool play(cairn_sim *sim, cairn_mover *hero, int first, int end) {
    const cairn_mover_input walk = {sizeof walk, .velocity = {2, 0, 0}};
    for (int frame = first; frame < end; frame++)
        if (!cairn_step(sim) || !cairn_move(sim, hero, &walk) ||
            (frame == SHOT_FRAME && !shoot(sim, hero)))
            return false;
    return true;
}

static bool run(cairn_sim *sim) {
    cairn_mover hero = {0};
    cairn_id hinge = build_level(sim);
    if (!hinge || !play(sim, &hero, 0, ROLLBACK_FRAME) || !cairn_take_snapshot(sim, 0))
        return false;
    cairn_mover earlier = hero; /* the game's own state is for it to keep */

    cairn_constraint_state door;
    if (!play(sim, &hero, ROLLBACK_FRAME, FRAMES) || !cairn_read_constraint(sim, hinge, &door))
        return false;
    const uint64_t hash = cairn_hash(sim);
    printf("hero at %.1f m, door at %.1f rad, hash %016" PRIx64 "\n", hero.feet[0], door.coordinate,
           hash);

    if (!cairn_restore_snapshot(sim, 0) || !play(sim, &earlier, ROLLBACK_FRAME, FRAMES))
        return false;
    printf("after the rollback, hash %016" PRIx64 "\n", cairn_hash(sim));
    return cairn_hash(sim) == hash;
}

/* A call that fails says why on stderr. */
int main(void) {
    cairn_sim *sim = cairn_create(NULL, NULL);
    bool repeats = sim && run(sim);
    cairn_close(sim);
    return repeats ? 0 : 1;
}
