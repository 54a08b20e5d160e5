/* Short ways to start a row of a property table. OWNER names the struct that the table fills. */
#ifndef SCENE_PROPERTY_ROWS_H
#define SCENE_PROPERTY_ROWS_H

#include "properties.h"

#define ROW(member, kind, shown) \
    .name = #member, .offset = offsetof(OWNER, member), .type = (kind), .shown_as = (shown)
#define FLOAT_COUNT(member) .count = (sizeof(((OWNER *)0)->member) / sizeof(float))

#define BOOLEAN(member) ROW(member, PROPERTY_BOOLEAN, "boolean")
#define INTEGER(member) ROW(member, PROPERTY_INTEGER, "integer"), .count = 1
#define NUMBER(member) ROW(member, PROPERTY_FLOATS, "number"), .count = 1
#define PRECISE(member) ROW(member, PROPERTY_DOUBLES, "number"), .count = 1
#define NUMBERS(member) ROW(member, PROPERTY_FLOATS, "numbers"), FLOAT_COUNT(member)
#define VECTOR(member) ROW(member, PROPERTY_FLOATS, "vector"), .count = 3
#define POINT(member) ROW(member, PROPERTY_DOUBLES, "point"), .count = 3, .unit = "m"
#define DIRECTION(member) ROW(member, PROPERTY_DIRECTION, "direction"), .count = 3
#define ROTATION(member) \
    ROW(member, PROPERTY_DIRECTION, "rotation"), .count = 4, .standard = {0, 0, 0, 1}
#define COLOR(member) ROW(member, PROPERTY_COLOR, "color"), FLOAT_COUNT(member)
#define TEXT(member, shown) ROW(member, PROPERTY_TEXT, shown)
#define REFERENCE(member, shown) ROW(member, PROPERTY_REFERENCE, shown)
#define CHOICE(member, ...) \
    ROW(member, PROPERTY_CHOICE, "choice"), .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define OBJECT(member) ROW(member, PROPERTY_OBJECT, "object"), .table = &(member)
#define LIST(member, item) ROW(member, PROPERTY_LIST, "list"), .table = &(item)

#define TABLE(rows, check) \
    { (rows), sizeof(rows) / sizeof *(rows), sizeof(OWNER), (check) }

#endif
