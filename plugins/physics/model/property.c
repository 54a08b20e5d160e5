#include "model/property.h"

#include "model/model.h"

#include <formats/text.h>

_Static_assert(offsetof(constraint, name) == offsetof(part, name) &&
                   offsetof(force, name) == offsetof(part, name),
               "the three kinds of object share id_property and name_property");

const property id_property = {STORED("id", INTEGER, part, id),
                              .flags = CAIRN_PROPERTY_INTERNAL | CAIRN_PROPERTY_DERIVED, .low = 1,
                              .high = COUNTER_LIMIT - 1,
                              .help = "Stands for it wherever a name does, and never changes."};

const property name_property = {STORED_NAME("name", part, name),
                                .help = "Optional, and unique among its kind."};

bool check_name_property(const property *property, const void *object, cairn_error *error) {
    return string_check_name(text_bytes(property_text(property, object)), error);
}
