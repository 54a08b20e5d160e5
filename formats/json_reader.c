#include "formats/json_reader.h"

#include "formats/error.h"
#include "formats/text.h"

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_in_number(char character) {
    return is_digit(character) || character == '.' || character == '-' || character == '+' ||
           character == 'e' || character == 'E';
}

/* Whether a number's text is an integer that jansson would refuse, or would rob of its sign. */
static bool must_be_real(const char *number, size_t size) {
    static const char largest[] = "9223372036854775807";
    bool negative = number[0] == '-';
    const char *digits = number + negative;
    size_t count = size - negative;
    if (count < sizeof largest - 1)
        return negative && count == 1 && digits[0] == '0';
    for (size_t i = 0; i < count; i++)
        if (!is_digit(digits[i]))
            return false;
    return count >= sizeof largest || memcmp(digits, largest, count) > 0;
}

/* Checks the nesting. If any integer must be a real, `amended` takes a copy in which it is. */
static bool prepare(cairn_bytes text, byte_buffer *amended, cairn_error *error) {
    const char *characters = text.data;
    size_t depth = 0, copied = 0;
    for (size_t i = 0; i < text.size; i++) {
        char character = characters[i];
        if (character == '"') {
            for (i++; i < text.size && characters[i] != '"'; i++)
                i += characters[i] == '\\';
        } else if (character == '[' || character == '{') {
            if (++depth > JSON_NESTING_LIMIT) {
                text_place place = text_locate(text, i);
                return error_set(error, "line %zu, column %zu: nesting is deeper than %d levels",
                                 place.line, place.column, JSON_NESTING_LIMIT);
            }
        } else if (character == ']' || character == '}') {
            depth -= depth > 0;
        } else if (is_digit(character) || character == '-') {
            size_t start = i;
            while (i + 1 < text.size && is_in_number(characters[i + 1]))
                i++;
            if (must_be_real(characters + start, i + 1 - start)) {
                buffer_append(amended, characters + copied, i + 1 - copied);
                buffer_append_text(amended, ".0");
                copied = i + 1;
            }
        }
    }
    if (copied)
        buffer_append(amended, characters + copied, text.size - copied);
    return !amended->failed || error_out_of_memory(error);
}

static bool is_after_trailing_comma(cairn_bytes text, size_t end) {
    const char *characters = text.data;
    if (!end || end > text.size || (characters[end - 1] != '}' && characters[end - 1] != ']'))
        return false;
    for (end--; end && (uint8_t)characters[end - 1] <= ' ';)
        end--;
    return end && characters[end - 1] == ',';
}

/* Plainer words than jansson's, for the mistakes that people make most. */
static const char *explain(const json_error_t *fault, cairn_bytes text) {
    static const char *const causes[][2] = {
        {"near '/'", "JSON has no comments"},
        {"near '#'", "JSON has no comments"},
        {"near '''", "text must be in double quotes"},
        {"near 'NaN'", "a number must be finite, not NaN"},
        {"near 'Infinity'", "a number must be finite, not Infinity"},
    };
    if (json_error_code(fault) == json_error_invalid_utf8)
        return "the text is not UTF-8; save it as UTF-8";
    if (json_error_code(fault) == json_error_null_character)
        return "a string cannot hold \\u0000";
    if (is_after_trailing_comma(text, (size_t)fault->position))
        return "JSON allows no comma before a closing bracket";
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        if (strstr(fault->text, causes[i][0]))
            return causes[i][1];
    return fault->text;
}

static json_t *load(cairn_bytes text, size_t flags, cairn_error *error) {
    json_error_t fault;
    json_t *value =
        json_loadb(text.size ? text.data : "", text.size, flags | JSON_DECODE_ANY, &fault);
    if (value)
        return value;
    if (!fault.text[0]) {
        error_out_of_memory(error);
        return NULL;
    }
    error_set(error, "line %d, column %d: %s", fault.line, fault.column > 0 ? fault.column : 1,
              explain(&fault, text));
    return NULL;
}

static json_t *parse(cairn_bytes text, size_t flags, cairn_error *error) {
    byte_buffer amended = {0};
    json_t *value = NULL;
    if (prepare(text, &amended, error))
        value = load(amended.size ? buffer_bytes(&amended) : text, flags, error);
    buffer_release(&amended);
    return value;
}

json_t *json_parse(cairn_bytes text, cairn_error *error) {
    return parse(text, JSON_REJECT_DUPLICATES, error);
}

bool json_check(cairn_bytes text, cairn_error *error) {
    json_t *value = parse(text, JSON_ALLOW_NUL, error);
    json_decref(value);
    return value != NULL;
}
