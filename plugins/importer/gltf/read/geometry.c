#include "gltf/read/geometry.h"

#include "gltf/read/nodes.h"
#include "gltf/read/primitives.h"
#include "shapes.h"
#include "solid/decomposition.h"

#include <formats/error.h>

#define SMALLEST_SIZE 1e-4  /* m, of any shape in a world */
#define SHEET 1e-3          /* m, the thickness that a flat shape is given to have a volume */
#define FAR_EDGE 2e4        /* m, the size that stands for a plane's endless one */
#define SAME_SCALE 1e-5     /* relative: a hundred times a float's rounding */
#define MOST_CORNERS 16384u /* of a hull in a world */
enum { ROUND_SIDES = 24 };  /* of a hull that stands for a round shape: within 1% of its radius */

typedef struct job {
    reader *self;
    const node *owner;
    const cairn_value *geometry;
    bool needs_volume;
    source soup; /* points and triangles, stretched as the node is */
    byte_buffer solids;
} job;

static void note(const job *work, const char *cause) {
    losses_add(&work->self->file.lost, label_of_node(work->self, work->owner), "%s", cause);
}

static void add_solid(job *work, cairn_value shape, const cairn_shape_view *view) {
    solid made = {shape, view ? mass_of_shape(view) : (mass_data){0}};
    LIST_ADD(&work->solids, made);
}

/* Hulls and meshes */

static void add_point(job *work, dvec3 local) {
    vec3 point = dvec3_narrow(basis_apply(work->owner->stretch, local));
    LIST_ADD(&work->soup.points, point);
}

static fit fit_as_it_is(const job *work) {
    return (fit){.bounds = measure_model(&work->soup), .scale = 1};
}

/* Only physics can say whether points have a hull, and what its faces are. */
static bool try_hull(job *work, cairn_value shape, cairn_error *error) {
    const reader *self = work->self;
    arena memory = {0};
    byte_buffer text = {.memory = &memory};
    cairn_value world =
        RECORD_OF(&memory, {"cairn", VALUE_INTEGER(1)},
                  {"parts", LIST_OF(&memory, RECORD_OF(&memory, {"shape", shape}))});
    self->memory->failed |= !value_print(&world, 0, &text);
    cairn_world_source from = {.size = sizeof from, .text = buffer_bytes(&text)};
    cairn_world *trial = self->physics->open(self->file.tools->host, &from, error);
    cairn_part_state state;
    cairn_shape_view view;
    bool done = trial && self->physics->read_part(trial, 1, &state) &&
                self->physics->read_shape(trial, state.shape, &view);
    if (done)
        add_solid(work, shape, &view);
    if (trial)
        self->physics->close(trial);
    arena_release(&memory);
    return done;
}

static int compare_points(const void *first, const void *second) {
    return memcmp(first, second, sizeof(vec3));
}

static cairn_value hull_of_points(job *work) {
    arena *memory = work->self->memory;
    LIST_SORT_UNIQUE(&work->soup.points, vec3, compare_points);
    if (LIST_COUNT(&work->soup.points, vec3) > MOST_CORNERS) {
        note(work, "a hull of more than 16,384 points is simplified");
        fit whole = fit_as_it_is(work);
        return make_hull(memory, &work->soup, &whole);
    }
    cairn_value points = EMPTY_LIST;
    FOR_EACH_IN (vec3, point, &work->soup.points)
        value_add(memory, &points, NULL,
                  value_of_floats(memory, (float[]){point->x, point->y, point->z}, 3));
    return RECORD_OF(memory, {"type", VALUE_TEXT("hull")}, {"points", points});
}

/* Each point becomes the corners of a regular tetrahedron, which serves for a line as for a sheet.
 */
static void thicken(job *work) {
    byte_buffer flat = work->soup.points;
    work->soup.points = (byte_buffer){.failed = flat.failed};
    const float half = (float)SHEET / 2;
    const vec3 corners[] = {
        {half, half, half}, {half, -half, -half}, {-half, half, -half}, {-half, -half, half}};
    FOR_EACH_IN (vec3, point, &flat)
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            buffer_append(&work->soup.points, (vec3[]){vec3_add(*point, corners[i])}, sizeof(vec3));
    buffer_release(&flat);
}

static void add_hull(job *work) {
    cairn_error error = {""};
    if (try_hull(work, hull_of_points(work), &error))
        return;
    note(work, "a flat collider is made 1 mm thick");
    thicken(work);
    if (!try_hull(work, hull_of_points(work), &error))
        refuse(&work->self->file, work->geometry, "it has no hull: %s", error.message);
}

static void add_piece(job *work, const convex_piece *corners) {
    buffer_clear(&work->soup.points);
    buffer_append(&work->soup.points, corners->points, corners->point_count * sizeof(vec3));
    add_hull(work);
}

/* The links of a chain have one mesh, which is decomposed once. */
static void add_pieces(job *work) {
    reader *self = work->self;
    const byte_buffer *points = &work->soup.points, *indices = &work->soup.triangles;
    note(work, "a dynamic mesh collides as convex pieces");
    uint64_t key = key_of(KEY_PIECES, hash_bytes(0, points->data, points->size),
                          hash_bytes(0, indices->data, indices->size));
    cairn_value known = map_get(&self->known, key);
    if (known.type) {
        work->solids = LIST_ITEMS(&self->decomposed, byte_buffer)[known.integer];
        return;
    }
    indexed_mesh mesh = {LIST_ITEMS(points, vec3), LIST_ITEMS(indices, uint32_t),
                         LIST_COUNT(points, vec3), LIST_COUNT(indices, uint32_t[3])};
    decomposition found = {0};
    cairn_error error = {""};
    const cairn_import *request = self->request ? self->request : &(cairn_import){0};
    if (!decompose(&mesh, request->detail, (progress_meter){request->progress, request->context},
                   self->memory, &found, &error))
        refuse(&self->file, work->geometry, "%s", error.message);
    for (size_t i = 0; is_good(self) && i < found.piece_count; i++)
        add_piece(work, &found.pieces[i]);
    cairn_value place = VALUE_INTEGER(LIST_COUNT(&self->decomposed, byte_buffer));
    if (LIST_ADD(&self->decomposed, work->solids))
        map_put(&self->known, key, place);
}

static void add_surface(job *work) {
    fit whole = fit_as_it_is(work);
    add_solid(work, make_terrain(work->self->memory, &work->soup, &whole), NULL);
}

static void gather_mesh(job *work, const cairn_value *mesh, affine place) {
    reader *self = work->self;
    const cairn_value *primitives = get_list(&self->file, mesh, "primitives", CAIRN_VALUE_RECORD);
    for (size_t i = 0; is_good(self) && i < value_count(primitives); i++) {
        triangles read = {0};
        uint32_t first = (uint32_t)LIST_COUNT(&work->soup.points, vec3);
        if (primitive_read(self, mesh, value_at(primitives, i), (primitive_use){.place = place},
                           &read)) {
            FOR_EACH_IN (cairn_vertex, vertex, &read.vertices)
                LIST_ADD(&work->soup.points, vertex->position);
            FOR_EACH_IN (uint32_t, index, &read.indices)
                buffer_append(&work->soup.triangles, &(uint32_t){first + *index}, sizeof *index);
        }
        triangles_release(&read);
    }
}

/* The node that gives the geometry stands in for the collider's, so its own transform does not
 * count. Drafts of the extension have named a node, and a mesh. */
static void gather(job *work, dmat3 stretch) {
    reader *self = work->self;
    document *file = &self->file;
    gather_mesh(work, get_item(file, work->geometry, "mesh", MESHES), (affine){.basis = stretch});
    node *top = get_node(self, work->geometry, "node");
    for (node *each = top; each && spend_elements(self, work->geometry, false, 1);
         each = nodes_next(top, each)) {
        each->is_geometry = true;
        each->as_geometry = each == top ? (affine){.basis = stretch}
                                        : affine_compose(each->parent->as_geometry, each->local);
        gather_mesh(work, get_item(file, each->json, "mesh", MESHES), each->as_geometry);
        if (value_find(each->json, "skin"))
            losses_add(&file->lost, label_of_node(self, each), "a mesh with a skin does not bend");
    }
    self->memory->failed |= work->soup.points.failed || work->soup.triangles.failed;
}

static void read_mesh(job *work) {
    gather(work, work->owner->stretch);
    bool is_convex = get_flag(&work->self->file, work->geometry, "convexHull", false);
    if (!is_good(work->self))
        return;
    if (!work->soup.triangles.size)
        note(work, "a collider with no triangles is left out");
    else if (is_convex)
        add_hull(work);
    else if (!work->needs_volume)
        add_surface(work);
    else
        add_pieces(work);
}

/* Implicit shapes */

static bool is_same(double a, double b) {
    return fabs(a - b) <= SAME_SCALE * fmax(a, b);
}

static float size_of(double size) {
    return (float)dclamp(size, SMALLEST_SIZE, FLT_MAX);
}

static void read_box(job *work, dvec3 size) {
    dvec3 scale;
    if (!basis_is_scale(work->owner->stretch, &scale)) {
        dbox3 box = {dvec3_scale(size, -0.5), dvec3_scale(size, 0.5)};
        for (int corner = 0; corner < 8; corner++)
            add_point(work, dbox3_corner(box, corner));
        add_hull(work);
        return;
    }
    cairn_shape_view view = {.type = CAIRN_SHAPE_BOX};
    for (int axis = 0; axis < 3; axis++)
        view.size[axis] = size_of(fabs(dvec3_at(dvec3_multiply(size, scale), axis)));
    arena *memory = work->self->memory;
    add_solid(work,
              RECORD_OF(memory, {"type", VALUE_TEXT("box")},
                        {"size", value_of_floats(memory, view.size, 3)}),
              &view);
}

static void add_ring(job *work, double radius, double y) {
    for (int side = 0; side < ROUND_SIDES; side++) {
        double angle = 2 * PI * side / ROUND_SIDES;
        add_point(work, DVEC3(radius * cairn_cos(angle), y, radius * cairn_sin(angle)));
    }
}

static void add_end(job *work, double radius, double y, bool is_ball) {
    enum { BANDS = ROUND_SIDES / 4 }; /* from the equator to a pole */
    for (int band = is_ball ? -BANDS : 0; band <= (is_ball ? BANDS : 0); band++) {
        double latitude = PI / 2 * band / BANDS;
        add_ring(work, abs(band) == BANDS ? 0 : radius * cairn_cos(latitude),
                 y + radius * cairn_sin(latitude));
    }
}

/* A sphere, a capsule or a cylinder. */
static void read_round(job *work, const char *type, const cairn_value *sizes) {
    document *file = &work->self->file;
    bool is_sphere = !strcmp(type, "sphere"), is_cylinder = !strcmp(type, "cylinder");
    double top = get_amount(file, sizes, is_sphere ? "radius" : "radiusTop", is_sphere ? .5 : .25);
    double bottom = is_sphere ? top : get_amount(file, sizes, "radiusBottom", 0.25);
    double height = is_sphere ? 0 : get_amount(file, sizes, "height", 0.5);
    dvec3 scale;
    if (!basis_is_scale(work->owner->stretch, &scale) || !is_same(top, bottom) ||
        !is_same(fabs(scale.x), fabs(scale.z)) ||
        (!is_cylinder && !is_same(fabs(scale.x), fabs(scale.y)))) {
        note(work, "a round shape that is tapered or unevenly scaled becomes a faceted hull");
        add_end(work, top, height / 2, !is_cylinder);
        add_end(work, bottom, -height / 2, !is_cylinder);
        add_hull(work);
        return;
    }
    cairn_shape_view view = {.type = is_sphere     ? CAIRN_SHAPE_SPHERE
                                     : is_cylinder ? CAIRN_SHAPE_CYLINDER
                                                   : CAIRN_SHAPE_CAPSULE,
                             .radius = size_of(top * fabs(scale.x)),
                             .length = size_of(height * fabs(scale.y))};
    arena *memory = work->self->memory;
    cairn_value shape =
        RECORD_OF(memory, {"type", VALUE_TEXT(type)}, {"radius", VALUE_FLOAT(view.radius)});
    if (!is_sphere)
        value_set(memory, &shape, "length", VALUE_FLOAT(view.length));
    add_solid(work, shape, &view);
}

static void read_plane(job *work, const cairn_value *sizes) {
    document *file = &work->self->file;
    bool has_back = get_flag(file, sizes, "doubleSided", false);
    bool has_x = value_find(sizes, "sizeX"), has_z = value_find(sizes, "sizeZ");
    if (!has_x && !has_z && !has_back && !work->needs_volume) {
        add_solid(work, RECORD_OF(work->self->memory, {"type", VALUE_TEXT("plane")}), NULL);
        return;
    }
    if (!has_x || !has_z)
        note(work, "an endless plane that moves, or has an edge or two sides, is 20 km across");
    dmat3 stretch = work->owner->stretch;
    dvec3 size = {get_amount(file, sizes, "sizeX", FAR_EDGE / dvec3_length(stretch.x)),
                  SHEET / dvec3_length(stretch.y),
                  get_amount(file, sizes, "sizeZ", FAR_EDGE / dvec3_length(stretch.z))};
    if (work->needs_volume || has_back) {
        note(work, "a flat collider is made 1 mm thick");
        read_box(work, size);
        return;
    }
    for (int corner = 0; corner < 4; corner++)
        add_point(work, DVEC3((corner & 1 ? size.x : -size.x) / 2, 0,
                              (corner & 2 ? size.z : -size.z) / 2));
    static const uint32_t up[] = {0, 2, 1, 1, 2, 3}, mirrored[] = {0, 1, 2, 1, 3, 2};
    buffer_append(&work->soup.triangles, stretch.x.x * stretch.z.z > 0 ? up : mirrored, sizeof up);
    if (!work->soup.points.failed)
        add_surface(work);
}

static void read_implicit(job *work, const cairn_value *shape) {
    document *file = &work->self->file;
    const char *type = require(file, shape, "type") ? get_text(file, shape, "type", "") : "";
    if (!strcmp(type, "box"))
        read_box(work, get_vector(file, get_record(file, shape, type), "size", DVEC3_ONE));
    else if (!strcmp(type, "sphere") || !strcmp(type, "capsule") || !strcmp(type, "cylinder"))
        read_round(work, type, get_record(file, shape, type));
    else if (!strcmp(type, "plane"))
        read_plane(work, get_record(file, shape, type));
    else
        note(work, "a shape of a type that is not known is left out");
}

byte_buffer geometry_read(reader *self, const node *owner, const cairn_value *geometry,
                          bool needs_volume) {
    job work = {self, owner, geometry, needs_volume, .solids.memory = self->memory};
    const cairn_value *shape = get_item(&self->file, geometry, "shape", SHAPES);
    dmat3 stretch = owner->stretch;
    if (!shape && !value_find(geometry, "node") && !value_find(geometry, "mesh"))
        refuse(&self->file, geometry, "it has no \"shape\", \"node\" or \"mesh\"");
    else if (!(dvec3_length(stretch.x) * dvec3_length(stretch.y) * dvec3_length(stretch.z) > 0))
        note(&work, "a collider with a scale of zero is left out");
    else if (shape)
        read_implicit(&work, shape);
    else
        read_mesh(&work);
    self->memory->failed |= work.soup.points.failed || work.soup.triangles.failed;
    source_release(&work.soup);
    return work.solids;
}

cairn_value geometry_heights(reader *self, const cairn_value *geometry, double count) {
    job work = {.self = self, .geometry = geometry};
    gather(&work, basis_of_scale(DVEC3_ONE));
    size_t found = LIST_COUNT(&work.soup.points, vec3);
    bool fits = count == (double)found;
    cairn_value heights = fits ? EMPTY_LIST : VALUE_NULL;
    for (size_t i = 0; fits && i < found; i++)
        value_add(self->memory, &heights, NULL,
                  VALUE_FLOAT(LIST_ITEMS(&work.soup.points, vec3)[i].y));
    source_release(&work.soup);
    return heights;
}
