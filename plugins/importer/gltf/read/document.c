#include "gltf/read/document.h"

#include <formats/error.h>
#include <formats/text.h>

/* No number in the file is larger, so products of a few of them are finite. */
#define LARGEST_NUMBER 1e39

/* Searching for a value's place, once it has been refused, spares every reader from carrying one.
 * The place is built from its end: "nodes[3].mesh". */
static bool locate(const cairn_value *within, const cairn_value *sought, cairn_error *place) {
    if (within == sought)
        return true;
    FOR_EACH_VALUE (entry, within) {
        if (!locate(entry, sought, place))
            continue;
        if (within->type == CAIRN_VALUE_LIST)
            error_set(place, "[%td]%s", entry - within->items, place->message);
        else
            error_set(place, ".%.60s%s", entry->key, place->message);
        return true;
    }
    return false;
}

bool refuse(document *file, const cairn_value *at, const char *format, ...) {
    if (file->failed)
        return false;
    file->failed = true;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(file->error, format, arguments);
    va_end(arguments);
    cairn_error place = {""};
    if (locate(&file->root, at, &place) && *place.message)
        error_prefix(file->error, "%s", place.message + 1);
    return false;
}

static bool refuse_type(document *file, const cairn_value *at, const char *wanted) {
    cairn_error cause;
    value_refuse(at, wanted, &cause);
    return refuse(file, at, "%s", cause.message);
}

void *document_allocate(document *file, size_t count, size_t size) {
    void *room = arena_allocate(&file->memory, (count + 1) * size);
    return room ? memset(room, 0, (count + 1) * size) : NULL;
}

bool require(document *file, const cairn_value *record, const char *key) {
    return value_find(record, key) || (record && refuse(file, record, "it has no \"%s\"", key));
}

static bool check_type(document *file, const cairn_value *value, cairn_value_type type) {
    static const char *const wanted[] = {[CAIRN_VALUE_BOOLEAN] = "true or false",
                                         [CAIRN_VALUE_NUMBER] = "a number",
                                         [CAIRN_VALUE_TEXT] = "a string",
                                         [CAIRN_VALUE_LIST] = "an array",
                                         [CAIRN_VALUE_RECORD] = "an object"};
    if (type == CAIRN_VALUE_NUMBER && value_is_number(value))
        return fabs(value_number(value)) <= LARGEST_NUMBER ||
               refuse(file, value, "the number is too large for a float");
    return value_is(value, type) || refuse_type(file, value, wanted[type]);
}

static const cairn_value *get(document *file, const cairn_value *record, const char *key,
                              cairn_value_type type) {
    const cairn_value *member = value_find(record, key);
    return member && check_type(file, member, type) ? member : NULL;
}

const cairn_value *get_record(document *file, const cairn_value *record, const char *key) {
    return get(file, record, key, CAIRN_VALUE_RECORD);
}

const cairn_value *get_list(document *file, const cairn_value *record, const char *key,
                            cairn_value_type type) {
    const cairn_value *list = get(file, record, key, CAIRN_VALUE_LIST);
    FOR_EACH_VALUE (entry, list)
        if (!check_type(file, entry, type))
            return NULL;
    return list;
}

const cairn_value *get_extension(document *file, const cairn_value *record, const char *name) {
    return get_record(file, get_record(file, record, "extensions"), name);
}

const char *get_text(document *file, const cairn_value *record, const char *key,
                     const char *otherwise) {
    const cairn_value *member = get(file, record, key, CAIRN_VALUE_TEXT);
    return member ? member->text : otherwise;
}

bool get_flag(document *file, const cairn_value *record, const char *key, bool otherwise) {
    const cairn_value *member = get(file, record, key, CAIRN_VALUE_BOOLEAN);
    return member ? member->boolean : otherwise;
}

double get_number(document *file, const cairn_value *record, const char *key, double otherwise) {
    const cairn_value *member = get(file, record, key, CAIRN_VALUE_NUMBER);
    return member ? value_number(member) : otherwise;
}

double get_amount(document *file, const cairn_value *record, const char *key, double otherwise) {
    double amount = get_number(file, record, key, otherwise);
    if (amount >= 0)
        return amount;
    refuse(file, value_get(record, key), "it must not be negative");
    return otherwise;
}

static bool check_whole(document *file, const cairn_value *value) {
    double number = value_number(value);
    return (value_is_number(value) && number >= 0 && number <= UINT32_MAX &&
            number == floor(number)) ||
           refuse(file, value, "it must be a whole number from 0 to %u", UINT32_MAX);
}

uint32_t get_whole(document *file, const cairn_value *record, const char *key, uint32_t otherwise) {
    const cairn_value *member = value_find(record, key);
    return member && check_whole(file, member) ? (uint32_t)value_number(member) : otherwise;
}

bool get_numbers(document *file, const cairn_value *record, const char *key, double *numbers,
                 size_t count) {
    const cairn_value *list = get_list(file, record, key, CAIRN_VALUE_NUMBER);
    if (list && list->count != count)
        return refuse(file, list, "it must have %zu numbers, not %u", count, list->count);
    for (size_t i = 0; list && i < count; i++)
        numbers[i] = value_number(&list->items[i]);
    return list;
}

dvec3 get_vector(document *file, const cairn_value *record, const char *key, dvec3 otherwise) {
    double numbers[3];
    return get_numbers(file, record, key, numbers, 3) ? dvec3_load(numbers) : otherwise;
}

dquat get_rotation(document *file, const cairn_value *record, const char *key) {
    double q[4] = {0};
    get_numbers(file, record, key, q, 4);
    return dquat_unit((dquat){q[0], q[1], q[2], q[3]});
}

const cairn_value *follow(document *file, const cairn_value *index, collection among) {
    if (!index || !check_whole(file, index))
        return NULL;
    const cairn_value *entry = value_at(file->lists[among], (size_t)value_number(index));
    if (!entry)
        refuse(file, index, "there is no %s %.0f: the file has %zu", collection_places[among].noun,
               value_number(index), value_count(file->lists[among]));
    return entry;
}

const cairn_value *get_item(document *file, const cairn_value *record, const char *key,
                            collection among) {
    return follow(file, value_find(record, key), among);
}

label label_of_item(const document *file, const cairn_value *entry, collection among) {
    return label_of(collection_places[among].noun, text_or(entry, "name", NULL),
                    index_of(file, entry, among));
}

void document_index(document *file) {
    for (collection each = 0; each < COLLECTION_COUNT; each++) {
        const char *extension = collection_places[each].extension;
        const cairn_value *holder =
            extension ? get_extension(file, &file->root, extension) : &file->root;
        file->lists[each] = get_list(file, holder, collection_places[each].key, CAIRN_VALUE_RECORD);
    }
    file->buffers = document_allocate(file, value_count(file->lists[BUFFERS]), sizeof(cairn_bytes));
}
