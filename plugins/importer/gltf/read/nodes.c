#include "gltf/read/nodes.h"

#include "shapes.h"

#define MOST_NODES 1000000
#define FARTHEST 1e12        /* m, and a scale too: no part or entity can be further out */
#define SHEAR_TOLERANCE 1e-5 /* of an axis's length: a hundred times a float's rounding */

dmat3 basis_of_scale(dvec3 scale) {
    return (dmat3){{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}};
}

bool basis_is_scale(dmat3 b, dvec3 *scale) {
    *scale = DVEC3(b.x.x, b.y.y, b.z.z);
    return fabs(b.x.y) + fabs(b.x.z) <= SHEAR_TOLERANCE * fabs(b.x.x) &&
           fabs(b.y.x) + fabs(b.y.z) <= SHEAR_TOLERANCE * fabs(b.y.y) &&
           fabs(b.z.x) + fabs(b.z.y) <= SHEAR_TOLERANCE * fabs(b.z.z);
}

static dmat3 unrotated(dmat3 basis, dquat by) {
    return (dmat3){dquat_unrotate(by, basis.x), dquat_unrotate(by, basis.y),
                   dquat_unrotate(by, basis.z)};
}

/* The rotation whose y is along the basis's, as the axis of a round shape is, and whose x is as
 * near the basis's as that allows. */
static dquat rotation_of_basis(dmat3 basis) {
    dquat swing = dquat_unit(dquat_between(DVEC3_UP, dvec3_normalize(basis.y)));
    dvec3 x = dquat_unrotate(swing, basis.x);
    return dquat_unit(dquat_multiply(swing, dquat_about(DVEC3_UP, cairn_atan2(-x.z, x.x))));
}

/* By columns. */
static void set_matrix(node *into, const double m[16]) {
    into->local =
        (affine){{dvec3_load(m), dvec3_load(m + 4), dvec3_load(m + 8)}, dvec3_load(m + 12)};
    into->turn = rotation_of_basis(into->local.basis);
}

static void read_transform(document *file, node *into) {
    double m[16];
    if (get_numbers(file, into->json, "matrix", m, COUNT_OF(m))) {
        set_matrix(into, m);
        return;
    }
    into->turn = get_rotation(file, into->json, "rotation");
    into->local = affine_compose(
        (affine){dquat_matrix(into->turn), get_vector(file, into->json, "translation", DVEC3_ZERO)},
        (affine){.basis = basis_of_scale(get_vector(file, into->json, "scale", DVEC3_ONE))});
}

static node *node_at(reader *self, const cairn_value *index) {
    const cairn_value *json = follow(&self->file, index, NODES);
    return json ? &self->nodes[index_of(&self->file, json, NODES)] : NULL;
}

node *get_node(reader *self, const cairn_value *record, const char *key) {
    return node_at(self, value_find(record, key));
}

static void read_node(reader *self, node *into) {
    document *file = &self->file;
    into->physics = get_extension(file, into->json, RIGID_BODIES);
    into->motion = get_record(file, into->physics, "motion");
    into->own = self->own ? extras_of(into->json) : NULL;
    read_transform(file, into);
    node **link = &into->first_child;
    const cairn_value *children = get_list(file, into->json, "children", CAIRN_VALUE_NUMBER);
    FOR_EACH_VALUE (index, children) {
        node *child = node_at(self, index);
        if (child && child->parent)
            refuse(file, index, "node %td is a child of node %td already", child - self->nodes,
                   child->parent - self->nodes);
        if (!child || !is_good(self))
            return;
        child->parent = into;
        *link = child;
        link = &child->next_sibling;
    }
}

node *nodes_next(const node *top, const node *current) {
    if (current->first_child)
        return current->first_child;
    while (current != top && !current->next_sibling)
        current = current->parent;
    return current == top ? NULL : current->next_sibling;
}

/* `above` is NULL for a root. */
static void place(reader *self, node *placed, const node *above) {
    const node top = {.world = {basis_of_scale(dvec3_scale(DVEC3_ONE, self->scale)), self->offset},
                      .pose = DTRANSFORM_IDENTITY};
    const node *parent = above ? above : &top;
    placed->is_placed = true;
    placed->world = affine_compose(parent->world, placed->local);
    dmat3 basis = placed->world.basis;
    if (!(dvec3_length(placed->world.origin) + dvec3_length(basis.x) + dvec3_length(basis.y) +
              dvec3_length(basis.z) <=
          FARTHEST))
        refuse(&self->file, placed->json, "its position or scale is past the limit of %g",
               FARTHEST);

    /* The product of the nodes' own rotations keeps their digits and their signs of scale, but
     * does not serve below a parent that is scaled unevenly. */
    dvec3 scale;
    dquat rotation = dquat_unit(dquat_multiply(parent->pose.rotation, placed->turn));
    if (!basis_is_scale(unrotated(basis, rotation), &scale))
        rotation = rotation_of_basis(basis);
    placed->pose = (dtransform){placed->world.origin, rotation};
    placed->stretch = unrotated(basis, rotation);
}

void nodes_place_at(reader *self, node *placed, const node *frame, const double matrix[16]) {
    set_matrix(placed, matrix);
    place(self, placed, frame);
}

/* A node that no root leads to lies on a cycle, or below one. */
static void place_all(reader *self, size_t count) {
    FOR_EACH_OF (root, self->nodes, count)
        for (node *each = root; !root->parent && each; each = nodes_next(root, each))
            place(self, each, each->parent);
    FOR_EACH_OF (each, self->nodes, count)
        if (!each->is_placed)
            refuse(&self->file, each->json, "its parents form a cycle");
}

static void add_to_scene(reader *self, node *root) {
    for (node *each = root; each && !each->is_in_scene; each = nodes_next(root, each)) {
        each->is_in_scene = true;
        each->body = each->motion ? each : each->parent ? each->parent->body : NULL;
        buffer_append(&self->order, &each, sizeof(node *));
    }
}

static void read_scene(reader *self, size_t count) {
    document *file = &self->file;
    const cairn_value *scene = get_item(file, &file->root, "scene", SCENES);
    scene = scene ? scene : value_at(file->lists[SCENES], 0);
    FOR_EACH_VALUE (other, file->lists[SCENES])
        if (other != scene)
            losses_add(&file->lost, label_of_item(file, other, SCENES),
                       "only the default scene is read");
    const cairn_value *roots = get_list(file, scene, "nodes", CAIRN_VALUE_NUMBER);
    FOR_EACH_VALUE (index, roots) {
        node *root = node_at(self, index);
        if (root && root->parent)
            refuse(file, index, "node %td has a parent, so it cannot be a root",
                   root - self->nodes);
        else if (root)
            add_to_scene(self, root);
    }
    FOR_EACH_OF (each, self->nodes, count)
        if (!scene && !each->parent)
            add_to_scene(self, each);
}

/* From the bounds that positions state. One that lacks them counts as its node's origin. */
static dbox3 bounds_of_mesh(document *file, const cairn_value *mesh) {
    dbox3 box = DBOX3_EMPTY;
    const cairn_value *primitives = get_list(file, mesh, "primitives", CAIRN_VALUE_RECORD);
    FOR_EACH_VALUE (primitive, primitives) {
        const cairn_value *positions =
            get_item(file, get_record(file, primitive, "attributes"), "POSITION", ACCESSORS);
        bool is_plain = !get_flag(file, positions, "normalized", false);
        dbox3_add(&box, is_plain ? get_vector(file, positions, "min", DVEC3_ZERO) : DVEC3_ZERO);
        dbox3_add(&box, is_plain ? get_vector(file, positions, "max", DVEC3_ZERO) : DVEC3_ZERO);
    }
    return box;
}

static void measure(reader *self) {
    document *file = &self->file;
    dbox3 *boxes = document_allocate(file, value_count(file->lists[MESHES]), sizeof *boxes);
    for (size_t i = 0; boxes && i < value_count(file->lists[MESHES]); i++)
        boxes[i] = bounds_of_mesh(file, value_at(file->lists[MESHES], i));
    self->bounds = DBOX3_EMPTY;
    FOR_EACH_NODE(each, self) {
        const cairn_value *mesh = get_item(file, each->json, "mesh", MESHES);
        dbox3 box = boxes && mesh ? boxes[index_of(file, mesh, MESHES)] : DBOX3_EMPTY;
        for (int corner = 0; !dbox3_is_empty(box) && corner < 8; corner++)
            dbox3_add(&self->bounds, affine_apply(each->world, dbox3_corner(box, corner)));
    }
}

static void fit_to_request(reader *self) {
    const cairn_import *request = self->request;
    dbox3 box = dbox3_is_empty(self->bounds) ? (dbox3){0} : self->bounds;
    double longest = longest_side(box);
    self->scale = request->extent > 0 && longest > 0 ? request->extent / longest
                  : request->scale > 0               ? request->scale
                                                     : 1;
    dvec3 foot = {dbox3_centre(box).x, box.low.y, dbox3_centre(box).z};
    self->offset = dvec3_sub_scaled(dvec3_load(request->position),
                                    request->resting ? foot : DVEC3_ZERO, self->scale);
}

void nodes_read(reader *self) {
    document *file = &self->file;
    size_t count = value_count(file->lists[NODES]);
    if (count > MOST_NODES)
        refuse(file, file->lists[NODES], "%zu are past the limit of %d", count, MOST_NODES);
    if (!is_good(self) || !(self->nodes = document_allocate(file, count, sizeof(node))))
        return;
    for (size_t i = 0; i < count; i++) {
        self->nodes[i].json = value_at(file->lists[NODES], i);
        read_node(self, &self->nodes[i]);
    }
    self->scale = 1;
    if (is_good(self))
        place_all(self, count);
    if (is_good(self))
        read_scene(self, count);
    measure(self);
    if (is_good(self) && self->request) {
        fit_to_request(self);
        place_all(self, count);
        measure(self);
    }
}
