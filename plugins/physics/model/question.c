#include "model/question.h"

#include "core/precise.h"

/* m: added to a shape's box in the trees, for the rounding of theirs. */
#define BOX_ROUNDING 1e-3f

bool question_begin(question *question, heap *scratch) {
    const cairn_query_filter *filter = question->filter;
    question->layers = filter && filter->layer_count ? 0 : UINT64_MAX;
    for (size_t i = 0; filter && i < filter->layer_count; i++) {
        uint32_t layer = layers_find(&question->model->layers, filter->layers[i]);
        question->layers |= layer == NONE ? 0 : (uint64_t)1 << layer;
    }
    question->half = vec3_all(BOX_ROUNDING);

    const cairn_query_shape *asked = question->asked;
    if (!asked)
        return true;
    quat q = quat_load(asked->rotation);
    q = question->rotation = vec3_is_zero(quat_vector(q)) ? NO_ROTATION : quat_normalize(q);
    shape_definition definition = {.type = asked->type,
                                   .size = vec3_load(asked->size),
                                   .radius = asked->radius,
                                   .length = asked->length};
    const shape_traits *traits = shape_traits_of(asked->type);
    if (traits && traits->is_primitive && isfinite(q.x + q.y + q.z + q.w))
        question->shape = shape_create(scratch, &definition, NULL);
    if (!question->shape)
        return false;
    box3 box = box3_transform(question->shape->bounds, (transform){.rotation = q});
    question->half = vec3_add(question->half, vec3_max(vec3_abs(box.low), vec3_abs(box.high)));
    return true;
}

bool question_sees(const question *question, const part *part) {
    const cairn_query_filter *filter = question->filter;
    if (!(question->layers >> part->layer & 1) || (part->sensor && !(filter && filter->sensors)))
        return false;
    for (size_t i = 0; filter && i < filter->ignored_count; i++)
        if (filter->ignored[i] == part->id)
            return false;
    return true;
}

bool ray_find_direction(const cairn_ray *ray, dvec3 *direction) {
    const double *o = ray->origin, *d = ray->direction;
    double largest = fmax(fabs(d[0]), fmax(fabs(d[1]), fabs(d[2])));
    if (!isfinite(o[0] + o[1] + o[2]) || !isfinite(d[0] * 0 + d[1] * 0 + d[2] * 0) ||
        largest == 0 || !(ray->reach >= 0))
        return false;
    dvec3 way = {d[0] / largest, d[1] / largest, d[2] / largest};
    double length = dvec3_length(way);
    *direction = (dvec3){way.x / length, way.y / length, way.z / length};
    return true;
}
