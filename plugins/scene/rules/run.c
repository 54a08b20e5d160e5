#include "run.h"

#include <formats/error.h>
#include <formats/number.h>
#include <formats/text.h>
#include <inttypes.h>

/* Pairs of braces in one text. The limit keeps the work of an action small. */
enum { MOST_EXPANSIONS = 32 };

/* Finding things */

static bool discard(void *context, const void *data, size_t size) {
    (void)context, (void)data, (void)size;
    return true;
}

static bool exists(const cairn_script_world *world, cairn_kind kind, cairn_id id) {
    if (kind == CAIRN_PART)
        return world->physics->read_part(world->world, id, &(cairn_part_state){0});
    if (kind == CAIRN_CONSTRAINT)
        return world->physics->read_constraint(world->world, id, &(cairn_constraint_state){0});
    return world->physics->inspect(world->world, kind, id, &(cairn_sink){.write = discard},
                                   &(cairn_error){""});
}

cairn_id run_find(const rule_run *run, cairn_kind kind, reference target) {
    const cairn_script_world *world = run->world;
    if (target.name)
        return world->physics->find(world->world, kind, target.name);
    return target.id && exists(world, kind, target.id) ? target.id : 0;
}

const entity *run_find_entity(const rule_run *run, reference target) {
    return target.name ? catalog_entity_named(run->version, target.name)
                       : catalog_entity(run->version, target.id);
}

const entity *run_entity_of_part(const rule_run *run, cairn_id part) {
    return catalog_entity_of_part(run->version, part,
                                  run->world->physics->name(run->world->world, part));
}

bool run_read_part(const rule_run *run, reference target, cairn_part_state *state) {
    cairn_id id = run_find(run, CAIRN_PART, target);
    return id && run->world->physics->read_part(run->world->world, id, state);
}

bool run_read_constraint(const rule_run *run, reference target, cairn_constraint_state *state) {
    cairn_id id = run_find(run, CAIRN_CONSTRAINT, target);
    return id && run->world->physics->read_constraint(run->world->world, id, state);
}

/* `kind` is the `shown_as` of a reference. */
static bool reaches(const rule_run *run, const char *kind, reference target) {
    static const struct {
        const char *name;
        cairn_kind kind;
    } physics_kinds[] = {{"part", CAIRN_PART},
                         {"constraint", CAIRN_CONSTRAINT},
                         {"joint", CAIRN_CONSTRAINT},
                         {"force", CAIRN_FORCE}};
    FOR_EACH_OF (each, physics_kinds, COUNT_OF(physics_kinds))
        if (!strcmp(kind, each->name))
            return run_find(run, each->kind, target);
    const entity *found = run_find_entity(run, target);
    return found && (strcmp(kind, "camera") != 0 || found->values.camera) &&
           (strcmp(kind, "rule") != 0 || found->values.rule);
}

bool run_check_references(const rule_run *run, const clause *self, cairn_error *problem) {
    const property *needed = NULL;
    size_t given = 0;
    FOR_EACH_PROPERTY (row, self->kind->properties) {
        if (row->type != PROPERTY_REFERENCE)
            continue;
        reference target = *(const reference *)property_member(row, self);
        if (is_given(target) && !reaches(run, row->shown_as, target))
            return target.name ? error_set(problem, "the world has no %s %s", row->shown_as,
                                           text_quote(target.name).text)
                               : error_set(problem, "the world has no %s %" PRIu64, row->shown_as,
                                           target.id);
        if (!row->shown_default) {
            needed = needed ? needed : row;
            given += is_given(target);
        }
    }
    if (needed && !given)
        return error_set(problem, "no %s is chosen yet", needed->name);
    return given <= 1 || error_set(problem, "it takes one target, and has %zu", given);
}

/* Changing things */

bool run_apply(const rule_run *run, const cairn_command *command, cairn_error *error) {
    return run->scratch.failed ? error_out_of_memory(error)
                               : run->world->apply_command(run->world->context, command, error);
}

bool run_set_component(rule_run *run, const entity *target, const char *component,
                       cairn_value values, cairn_error *error) {
    return run_apply(run,
                     &(cairn_command){CAIRN_OP_SET, CAIRN_SUBJECT_ENTITY, target->id,
                                      .values = RECORD_OF(&run->scratch, {component, values})},
                     error);
}

/* Text */

static void append_number(byte_buffer *text, double value) {
    char digits[NUMBER_TEXT_CAPACITY];
    /* Six decimals hide what sums such as 0.1 + 0.2 leave over. Adding zero unsigns a zero. */
    double rounded = fabs(value) < 1e9 ? round(value * 1e6) / 1e6 : round(value);
    buffer_append(text, digits, number_format_double(rounded + 0.0, digits));
}

/* The innermost braces go first, so {score {player}} is the score of the firing's player. */
const char *run_expand(rule_run *run, const char *text) {
    byte_buffer result = {.memory = &run->scratch};
    const char *next = text;
    for (int closed = 0; *next && closed < MOST_EXPANSIONS; closed += *next++ == '}') {
        const char *done = *next == '}' ? buffer_text(&result) : "", *open = strrchr(done, '{');
        if (!open) {
            buffer_append(&result, next, 1);
            continue;
        }
        double value =
            !strcmp(open + 1, "player") ? run->fired.player : counter_value(run->rules, open + 1);
        result.size = (size_t)(open - done);
        append_number(&result, value);
    }
    buffer_append_text(&result, next);
    return buffer_text(&result);
}
