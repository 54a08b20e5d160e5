/* The persistent tree, against a plain array. */
#include "fixture.h"

enum { GROUPS = 3, IDS = 200, VERSIONS = 8 };

typedef struct model {
    tree *root;
    const void *values[GROUPS][IDS];
} model;

static void check_agrees(const model *version) {
    tree_key last = {0};
    for (uint64_t group = 0; group < GROUPS; group++) {
        tree_walk walk;
        const void *walked = tree_first(&walk, version->root, group);
        for (uint64_t id = 0; id < IDS; id++) {
            const void *expected = version->values[group][id];
            assert_ptr_equal(tree_get(version->root, (tree_key){group, id}), expected);
            if (expected) {
                assert_ptr_equal(walked, expected);
                walked = tree_next(&walk);
                last = (tree_key){group, id};
            }
        }
        assert_null(walked);
    }
    assert_int_equal(tree_last(version->root).group, last.group);
    assert_int_equal(tree_last(version->root).id, last.id);
}

static void versions_do_not_disturb_each_other(void **state) {
    (void)state;
    static model versions[VERSIONS];
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        model *edited = &versions[random_below(&seed, VERSIONS)];
        tree_key key = {random_below(&seed, GROUPS), random_below(&seed, IDS)};
        void *value = random_below(&seed, 5) < 3 ? shared_create(1, NULL) : NULL;
        assert_true(value ? tree_put(&edited->root, key, value) : tree_remove(&edited->root, key));
        edited->values[key.group][key.id] = value;
        shared_release(value);
        if (round % 50)
            continue;
        model *copy = &versions[random_below(&seed, VERSIONS)];
        shared_hold(edited->root);
        shared_release(copy->root);
        memmove(copy, edited, sizeof *copy);
        for (int i = 0; i < VERSIONS; i++)
            check_agrees(&versions[i]);
    }
    for (int i = 0; i < VERSIONS; i++)
        shared_release(versions[i].root);
}

static void keys_in_order_leave_it_balanced(void **state) {
    (void)state;
    tree *root = NULL;
    void *value = shared_create(1, NULL);
    for (uint64_t id = 1 << 12; id > 0; id--)
        assert_true(tree_put(&root, (tree_key){0, id}, value));
    tree_walk walk;
    tree_first(&walk, root, 0);
    assert_in_range(walk.depth, 8, 18);
    shared_release(root);
    shared_release(value);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(versions_do_not_disturb_each_other),
                                       cmocka_unit_test(keys_in_order_leave_it_balanced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
