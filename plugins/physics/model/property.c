#include "model/property.h"

#include "model/model.h"

#include <formats/text.h>

_Static_assert(offsetof(constraint, name) == offsetof(part, name) &&
                   offsetof(force, name) == offsetof(part, name) &&
                   offsetof(constraint, user_data) == offsetof(part, user_data) &&
                   offsetof(force, user_data) == offsetof(part, user_data),
               "the three kinds of object share their first properties");

const property id_property = {STORED("id", INTEGER, part, id),
                              .flags = CAIRN_PROPERTY_INTERNAL | CAIRN_PROPERTY_DERIVED, .low = 1,
                              .high = COUNTER_LIMIT - 1,
                              .help = "Stands for it wherever a name does, and never changes."};

const property name_property = {STORED_NAME("name", part, name),
                                .help = "Optional, and unique among its kind."};

const property user_data_property = {STORED("user_data", INTEGER, part, user_data),
                                     .flags = CAIRN_PROPERTY_INTERNAL, .high = COUNTER_LIMIT,
                                     .help = "Means whatever a program likes."};

bool check_name_property(const property *property, const void *object, cairn_error *error) {
    return string_check_name(text_bytes(property_text(property, object)), error);
}
