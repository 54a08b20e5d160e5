/* A view whose renderer draws nothing, and keeps what it is given for a test to look at. */
#ifndef SCENE_RECORDER_H
#define SCENE_RECORDER_H

#include "fixture.h"

typedef enum recorded_kind {
    RECORDED_MESH,
    RECORDED_TEXTURE,
    RECORDED_MATERIAL,
    RECORDED_BATCH,
    RECORDED_KIND_COUNT
} recorded_kind;

typedef struct recorded {
    recorded_kind kind;
    bool is_alive;
    byte_buffer content; /* vertices, pixels, a material's description or instances */
    byte_buffer indices;
} recorded;

struct cairn_renderer {
    byte_buffer objects; /* recorded; a handle is one more than an index */
    size_t made[RECORDED_KIND_COUNT], alive[RECORDED_KIND_COUNT];
};

/* A part's `shape` is an index into `shapes`, past whose end every key is a different tetrahedron.
 */
typedef struct stage {
    cairn_renderer renderer;
    cairn_view *view;
    cairn_scene *scene;
    cairn_shape_view shapes[4];
    cairn_view_input input;
    cairn_frame frame;
} stage;

enum { UNIT_BOX, UNIT_SPHERE, PLANE, SPARE_SHAPE, TETRAHEDRA };

/* The fixtures of a cmocka test whose state is a stage. Closing checks that nothing is left. */
int stage_open(void **state);
int stage_close(void **state);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)

void stage_set_scene(stage *set, const char *json);
const cairn_frame *stage_prepare(stage *set);

/* Fails the test unless it is alive and of that kind. */
const recorded *recorded_object(const stage *set, recorded_kind kind, uint32_t handle);

cairn_part_state part_at(cairn_id id, uint64_t shape, double x, double y, double z);

#endif
