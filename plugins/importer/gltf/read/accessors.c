#include "gltf/read/accessors.h"

#include "gltf/read/storage.h"

#include <formats/text.h>

/* Elements as the file has them. */
typedef struct elements {
    const uint8_t *first;
    size_t stride;
    component_type type;
    bool is_normalized;
} elements;

typedef struct target {
    int width;
    /* Returns false if it has refused the number. */
    bool (*put)(const struct target *into, size_t element, int component, double number);
    document *file;
    const cairn_value *accessor;
    uint8_t *first;
    size_t stride;
    uint32_t limit;
} target;

/* Zero for a number that is no type. */
static size_t size_of(uint32_t type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type - COMPONENT_BYTE < sizeof sizes ? sizes[type - COMPONENT_BYTE] : 0;
}

static double component_at(const elements *from, size_t element, int component) {
    size_t size = size_of(from->type);
    const uint8_t *bytes = from->first + element * from->stride + (size_t)component * size;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    if (from->type == COMPONENT_FLOAT) {
        float real;
        memcpy(&real, &bits, sizeof real);
        return real;
    }
    double range = (double)(1ull << 8 * size), whole = bits;
    if (from->type == COMPONENT_BYTE || from->type == COMPONENT_SHORT) {
        whole -= whole >= range / 2 ? range : 0;
        range /= 2;
    }
    return from->is_normalized ? fmax(whole / (range - 1), -1) : whole;
}

/* `place` has the "bufferView" and the "byteOffset", and `format` the type. */
static bool find_elements(document *file, const cairn_value *place, const cairn_value *format,
                          size_t count, int width, elements *found) {
    uint32_t type = get_whole(file, format, "componentType", 0);
    size_t size = size_of(type) * (size_t)width;
    if (!size)
        return refuse(file, format, "%u is no componentType", type);
    const cairn_value *view = get_item(file, place, "bufferView", BUFFER_VIEWS);
    if (!require(file, place, "bufferView") || !view)
        return false;
    cairn_bytes bytes = storage_view(file, view);
    uint64_t offset = get_whole(file, place, "byteOffset", 0);
    uint64_t stride = get_whole(file, view, "byteStride", 0);
    if (stride && stride < size)
        return refuse(file, view, "its byteStride is less than an element's %zu bytes", size);
    stride = stride ? stride : size;
    if (!count || offset + stride * (count - 1) + size > bytes.size)
        return refuse(file, place,
                      "%zu elements from byte %zu do not lie in a buffer view of %zu bytes", count,
                      (size_t)offset, bytes.size);
    *found = (elements){(const uint8_t *)bytes.data + offset, stride, (component_type)type,
                        get_flag(file, format, "normalized", false)};
    return true;
}

static bool copy_element(const target *into, size_t element, const elements *from, size_t listed) {
    for (int i = 0; i < into->width; i++)
        if (!into->put(into, element, i, from ? component_at(from, listed, i) : 0))
            return false;
    return true;
}

static bool read_sparse(const target *into, const cairn_value *sparse, size_t count) {
    document *file = into->file;
    const cairn_value *where = get_record(file, sparse, "indices");
    const cairn_value *what = get_record(file, sparse, "values");
    uint32_t changed = get_whole(file, sparse, "count", 0);
    elements indices = {0}, values = {0};
    if (changed > count)
        return refuse(file, sparse, "it changes %u elements of %zu", changed, count);
    if (!require(file, sparse, "indices") || !require(file, sparse, "values") || !where || !what ||
        !find_elements(file, where, where, changed, 1, &indices) ||
        !find_elements(file, what, into->accessor, changed, into->width, &values))
        return false;
    for (size_t i = 0; i < changed; i++) {
        double index = component_at(&indices, i, 0);
        if (!(index >= 0 && index < (double)count))
            return refuse(file, where, "element %zu is %g, and the accessor has only %zu", i, index,
                          count);
        if (!copy_element(into, (size_t)index, &values, i))
            return false;
    }
    return true;
}

static bool read_all(const target *into, size_t count) {
    document *file = into->file;
    const cairn_value *accessor = into->accessor;
    const char *type = get_text(file, accessor, "type", "");
    if (strcmp(type, accessor_types[into->width]) != 0)
        return refuse(file, accessor, "its type is %s, but it is used as %s", text_quote(type).text,
                      accessor_types[into->width]);
    if (get_whole(file, accessor, "count", 0) != count)
        return refuse(file, accessor, "its count must be %zu, as that of the positions is", count);
    /* One with no buffer view is all zeros. */
    elements dense = {0};
    if (value_find(accessor, "bufferView") &&
        !find_elements(file, accessor, accessor, count, into->width, &dense))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!copy_element(into, i, dense.first ? &dense : NULL, i))
            return false;
    const cairn_value *sparse = get_record(file, accessor, "sparse");
    return (!sparse || read_sparse(into, sparse, count)) && document_is_good(file);
}

static bool put_float(const target *into, size_t element, int component, double number) {
    ((float *)(into->first + element * into->stride))[component] = (float)number;
    return isfinite(number) ||
           refuse(into->file, into->accessor, "element %zu is not finite", element);
}

bool accessor_read_vectors(document *file, const cairn_value *accessor, size_t count, int width,
                           void *first, size_t stride) {
    return read_all(&(target){width, put_float, file, accessor, first, stride, 0}, count);
}

static bool put_index(const target *into, size_t element, int component, double number) {
    (void)component;
    if (!(number >= 0 && number < into->limit))
        return refuse(into->file, into->accessor,
                      "element %zu is %.10g, and there are only %u vertices", element, number,
                      into->limit);
    ((uint32_t *)into->first)[element] = (uint32_t)number;
    return true;
}

bool accessor_read_indices(document *file, const cairn_value *accessor, size_t count,
                           uint32_t limit, uint32_t *indices) {
    return read_all(&(target){1, put_index, file, accessor, (uint8_t *)indices, 0, limit}, count);
}
