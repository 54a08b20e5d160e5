#include "formats/error.h"

#include <stdio.h>
#include <string.h>

static void end_with_ellipsis(cairn_error *error) {
    size_t end = sizeof error->message - sizeof "...";
    while (end && (error->message[end] & 0xC0) == 0x80)
        end--;
    memcpy(error->message + end, "...", sizeof "...");
}

bool error_set_list(cairn_error *error, const char *format, va_list arguments) {
    if (!error)
        return false;
    cairn_error made = {{0}};
    if (vsnprintf(made.message, sizeof made.message, format, arguments) >= (int)sizeof made.message)
        end_with_ellipsis(&made);
    *error = made;
    return false;
}

bool error_set(cairn_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_prefix(cairn_error *error, const char *format, ...) {
    if (!error)
        return false;
    cairn_error place;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&place, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", place.message, error->message);
}
