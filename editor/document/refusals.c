#include "document/refusals.h"

#include "document/queries.h"
#include "widgets/phrase.h"

#include <stdio.h>
#include <stdlib.h>

static const char KEY_LETTERS[] = "abcdefghijklmnopqrstuvwxyz_";

typedef struct rewording {
    const simulation_context *sim;
    const cairn_value *descriptions[2];
    const char *rest;
    cairn_error words;
} rewording;

static void add(rewording *work, const char *text, size_t length) {
    size_t used = strlen(work->words.message);
    snprintf(work->words.message + used, sizeof work->words.message - used, "%.*s", (int)length,
             text);
}

static void add_label(rewording *work, const char *key, size_t length) {
    phrase label = phrase_from_key(phrase_of("%.*s", (int)length, key).text);
    add(work, label.text, strlen(label.text));
}

/* A step of the path to the fault: "max_force: ", "points[3]: " or "commands[0]: ". */
static bool take_step(rewording *work) {
    const char *key = work->rest;
    size_t length = strspn(key, KEY_LETTERS);
    char *end = (char *)key + length;
    unsigned long number = *end == '[' ? strtoul(end + 1, &end, 10) + 1 : 0;
    end += number && *end == ']';
    if (!length || strncmp(end, ": ", 2) != 0)
        return false;
    work->rest = end + 2;
    if (!strncmp(key, "commands[", strlen("commands[")) ||
        !strncmp(key, "values:", strlen("values:")))
        return true;
    add_label(work, key, length);
    phrase tail = number ? phrase_of(", row %lu: ", number - 1) : phrase_of(": ");
    add(work, tail.text, strlen(tail.text));
    return true;
}

static bool describes(const cairn_value *description, const char *key) {
    if (!strcmp(text_of(description, "name"), key))
        return true;
    FOR_EACH_VALUE (inner, description)
        if (describes(inner, key))
            return true;
    return false;
}

static bool is_a_key(const rewording *work, const char *word) {
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        if (context_find(work->sim, kind, word))
            return false;
    return describes(work->descriptions[0], word) || describes(work->descriptions[1], word);
}

static void take_quotation(rewording *work) {
    const char *inside = work->rest + 1;
    size_t length = strcspn(inside, "\""), whole = 1 + length + (inside[length] == '"');
    if (length && is_a_key(work, phrase_of("%.*s", (int)length, inside).text))
        add_label(work, inside, length);
    else
        add(work, work->rest, whole);
    work->rest += whole;
}

bool refusal_reword(const simulation_context *sim, cairn_error *error) {
    arena memory = {0};
    rewording work = {sim,
                      {read_description(&memory, sim->view->physics->describe),
                       read_description(&memory, sim->tables.scenes->describe)},
                      error->message,
                      {""}};
    while (*work.rest) {
        bool starts_step = work.rest == error->message ||
                           (work.rest >= error->message + 2 && !strncmp(work.rest - 2, ": ", 2));
        if (*work.rest == '"')
            take_quotation(&work);
        else if (!starts_step || !take_step(&work))
            add(&work, work.rest++, 1);
    }
    *error = work.words;
    arena_release(&memory);
    return false;
}
