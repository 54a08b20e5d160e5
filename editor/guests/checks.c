#include "guests/checks.h"

#include <formats/error.h>
#include <formats/text.h>
#include <math.h>
#include <string.h>

enum { LONGEST_LABEL = 63, MOST_CHOICES = 256 };
static const size_t LARGEST_STATE = (size_t)16 << 20; /* bytes */

/* `text` may be NULL. */
static bool check_text(const char *text, const char *member, cairn_error *error) {
    return !text || text_is_utf8(text_bytes(text)) ||
           error_set(error, "its %s is not UTF-8", member);
}

static bool check_label(const char *text, const char *member, cairn_error *error) {
    return (text && *text && strlen(text) <= LONGEST_LABEL)
               ? check_text(text, member, error)
               : error_set(error, "its %s must have 1 to %d bytes", member, LONGEST_LABEL);
}

static bool check_state(size_t size, cairn_error *error) {
    return size <= LARGEST_STATE ||
           error_set(error, "its state_size is past the limit of %zu bytes", LARGEST_STATE);
}

static bool check_option(const cairn_tool_option *option, cairn_error *error) {
    if (!check_label(option->label, "label", error) || !check_text(option->unit, "unit", error) ||
        !check_text(option->help, "help", error))
        return false;
    if ((unsigned)option->type > CAIRN_OPTION_CHOICE)
        return error_set(error, "its type is unknown");
    if ((option->type == CAIRN_OPTION_CHOICE) != (option->choices && *option->choices))
        return error_set(error, "it must have choices if it is a choice, and none otherwise");
    size_t count = 0;
    for (; option->choices && option->choices[count]; count++)
        if (count == MOST_CHOICES || !check_label(option->choices[count], "choice", error))
            return count < MOST_CHOICES ? false
                                        : error_set(error, "it has over %d choices", MOST_CHOICES);
    bool is_number = option->type == CAIRN_OPTION_NUMBER;
    double low = is_number ? option->low : 0;
    double high = is_number ? option->high : count ? (double)count - 1 : 1;
    return (isfinite(option->standard) && option->standard >= low && option->standard <= high) ||
           error_set(error, "its standard value must be from %g to %g", low, high);
}

static bool check_tool(const cairn_tool *tool, cairn_error *error) {
    if (!CAIRN_HAS(cairn_tool, tool, draw))
        return error_set(error, "its size is not filled in");
    if (!check_label(tool->label, "label", error) || !check_text(tool->help, "help", error) ||
        !check_text(tool->shortcut, "shortcut", error) || !check_state(tool->state_size, error))
        return false;
    if (tool->shortcut && (!*tool->shortcut || strchr(tool->shortcut, ' ')))
        return error_set(error, "its shortcut must be one key, such as \"J\" or \"Ctrl+J\"");
    if (!tool->point)
        return error_set(error, "its function \"point\" is missing");
    if (tool->option_count > CAIRN_MOST_TOOL_OPTIONS || (tool->option_count && !tool->options))
        return error_set(error, "it must point to at most %d options", CAIRN_MOST_TOOL_OPTIONS);
    for (size_t i = 0; i < tool->option_count; i++)
        if (!check_option(&tool->options[i], error))
            return error_prefix(error, "option %zu", i + 1);
    return true;
}

static bool check_panel(const cairn_panel *panel, cairn_error *error) {
    if (!CAIRN_HAS(cairn_panel, panel, draw))
        return error_set(error, "its size is not filled in");
    if ((unsigned)panel->side > CAIRN_SIDE_RIGHT)
        return error_set(error, "its side is unknown");
    return check_label(panel->title, "title", error) && check_state(panel->state_size, error) &&
           (panel->draw || error_set(error, "its function \"draw\" is missing"));
}

bool guest_check(const cairn_editor_plugin *table, cairn_error *error) {
    if (!table)
        return error_set(error, "it has no interface \"%s\"", CAIRN_EDITOR_PLUGIN);
    if (!CAIRN_HAS(cairn_editor_plugin, table, panels))
        return error_set(error, "the size of its table is not filled in");
    for (size_t i = 0; table->tools && table->tools[i]; i++)
        if (!check_tool(table->tools[i], error))
            return error_prefix(error, "tool %zu", i + 1);
    for (size_t i = 0; table->panels && table->panels[i]; i++)
        if (!check_panel(table->panels[i], error))
            return error_prefix(error, "panel %zu", i + 1);
    return true;
}
