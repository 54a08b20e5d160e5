#include "prefabs/revision.h"

#include <formats/list.h>

/* Parts have moved as one if they keep their places to this much, in metres and in the sine of half
 * an angle. It covers a rotation's rounding to floats, on a lever of a hundred metres. */
static const double RIGID = 1e-4;

static bool is_among(const char *key, const char *const *keys, size_t count) {
    FOR_EACH_OF (other, keys, count)
        if (!strcmp(key, *other))
            return true;
    return false;
}

/* `merged_levels` says how deep a "set" merges the records within. */
static cairn_value patch_record(arena *memory, const cairn_value *was, const cairn_value *is,
                                int merged_levels) {
    static const char *const given_whole[] = {"shape", "frame_a", "frame_b"};
    cairn_value patch = EMPTY_RECORD;
    FOR_EACH_VALUE (member, is) {
        const cairn_value *old = value_get(was, member->key);
        if (value_equal(old, member))
            continue;
        bool merges = merged_levels > 0 && value_is(old, CAIRN_VALUE_RECORD) &&
                      value_is(member, CAIRN_VALUE_RECORD) &&
                      !is_among(member->key, given_whole, COUNT_OF(given_whole));
        value_add(memory, &patch, member->key,
                  merges ? patch_record(memory, old, member, merged_levels - 1) : *member);
    }
    FOR_EACH_VALUE (old, was)
        if (!value_get(is, old->key))
            value_add(memory, &patch, old->key, VALUE_NULL);
    return patch;
}

cairn_value revision_patch(arena *memory, item_kind kind, const cairn_value *was,
                           const cairn_value *is) {
    enum { COMPONENTS_ONLY = 1, ALL_LEVELS = 8 };
    cairn_value patch =
        patch_record(memory, was, is, kind == ITEM_ENTITY ? COMPONENTS_ONLY : ALL_LEVELS);
    value_remove(memory, &patch, "name");
    return patch;
}

static bool same_pose(dtransform a, dtransform b) {
    return poses_are_within(a, b, RIGID);
}

static bool has_moved(const cairn_value *was, const cairn_value *is) {
    return dvec3_distance(pose_from_value(was).position, pose_from_value(is).position) > 0 ||
           dvec3_distance(dquat_vector(pose_from_value(was).rotation),
                          dquat_vector(pose_from_value(is).rotation)) > 0;
}

/* A tool that adds or reshapes a part may lift the whole machine clear of the ground. That is not
 * such a move, since the copies need lifting too. */
static bool has_moved_whole(const fragment *before, const fragment *after) {
    const cairn_value *first_was = NULL, *first_is = NULL;
    bool moved = false;
    FOR_EACH_VALUE (is, &after->objects[ITEM_PART]) {
        const cairn_value *was = fragment_find(before, ITEM_PART, id_of(is, "id"));
        if (!was || !value_equal(value_get(was, "shape"), value_get(is, "shape")))
            return false;
        first_was = first_was ? first_was : was;
        first_is = first_is ? first_is : is;
        if (!same_pose(dtransform_relative(pose_from_value(first_was), pose_from_value(was)),
                       dtransform_relative(pose_from_value(first_is), pose_from_value(is))))
            return false;
        moved |= has_moved(was, is);
    }
    return moved;
}

/* The object as it is, in the place where it was. */
static cairn_value put_back(arena *memory, const cairn_value *was, cairn_value is) {
    static const char *const placing[] = {"position", "rotation", "frame_a", "frame_b",
                                          "over_a",   "over_b",   "length"};
    FOR_EACH_OF (key, placing, COUNT_OF(placing)) {
        const cairn_value *old = value_get(was, *key);
        if (old)
            value_set(memory, &is, *key, *old);
        else
            value_remove(memory, &is, *key);
    }
    return is;
}

static void list_differences(revision *made, item_kind kind, const fragment *after,
                             bool moved_whole) {
    arena *memory = after->memory;
    cairn_value *was = &made->was.objects[kind], *is = &made->is.objects[kind];
    FOR_EACH_VALUE (object, &after->objects[kind]) {
        const cairn_value *old = fragment_find(made->before, kind, id_of(object, "id"));
        cairn_value now = old && moved_whole ? put_back(memory, old, *object) : *object;
        if (!old || revision_patch(memory, kind, old, &now).count)
            value_add(memory, is, NULL, now);
    }
    FOR_EACH_VALUE (old, &made->before->objects[kind])
        if (fragment_find(&made->is, kind, id_of(old, "id")) ||
            !fragment_find(after, kind, id_of(old, "id")))
            value_add(memory, was, NULL, *old);
}

/* A part that the edit left in place comes first: the same edit may have moved the twins of the
 * others. */
static void list_landmarks(revision *made) {
    for (int moved = 0; moved < 2; moved++) {
        FOR_EACH_VALUE (part, &made->before->objects[ITEM_PART]) {
            cairn_id id = id_of(part, "id");
            const cairn_value *now = fragment_find(&made->is, ITEM_PART, id);
            if (moved == (now && has_moved(part, now)))
                LIST_ADD(&made->landmarks, id);
        }
    }
}

revision revision_between(const fragment *before, const fragment *after) {
    fragment empty = {.memory = after->memory, .extent = DBOX3_EMPTY};
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        empty.objects[kind] = EMPTY_LIST;
    revision made = {before, empty, empty, {.memory = after->memory}};
    bool moved_whole = has_moved_whole(before, after);
    for (item_kind kind = 0; kind < ITEM_RESOURCE; kind++)
        list_differences(&made, kind, after, moved_whole);
    list_landmarks(&made);
    return made;
}
