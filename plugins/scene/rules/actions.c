/* What a rule does. An action is a function, and an entry in the table at the end. */
#include "copies.h"

#include <formats/error.h>
#include <formats/text.h>

#define MESSAGE_ENTITY "message" /* shows the messages that name no entity */
#define DEFAULT_MESSAGE "Score: {" DEFAULT_COUNTER "}"

static bool set_values(const rule_run *run, cairn_subject subject, cairn_id id, cairn_value values,
                       cairn_error *error) {
    return run_apply(run, &(cairn_command){CAIRN_OP_SET, subject, id, .values = values}, error);
}

static bool remove_object(const rule_run *run, cairn_subject subject, cairn_id id,
                          cairn_error *error) {
    return run_apply(run, &(cairn_command){CAIRN_OP_REMOVE, subject, .id = id}, error);
}

/* Constraints and forces */

static const char *usual_property(const cairn_constraint_state *joint) {
    static const char *const by_type[][2] = {
        {"rope", "winch"},    {"pulley", "winch"},  {"motor", "speed"}, {"piston", "speed"},
        {"spring", "length"}, {"bungee", "length"}, {"rod", "length"},  {"magnet", "strength"}};
    for (size_t i = 0; i < COUNT_OF(by_type); i++)
        if (text_is_same(joint->type, by_type[i][0]))
            return by_type[i][1];
    return "motor.speed";
}

/* A path is a key, or several with dots between them. */
static cairn_value values_at(arena *memory, const char *path, cairn_value value) {
    for (size_t end = strlen(path), start = end;; start--) {
        if (start && path[start - 1] != '.')
            continue;
        value = RECORD_OF(memory,
                          {arena_copy(memory, (cairn_bytes){path + start, end - start}), value});
        if (!start)
            return value;
        end = start - 1;
    }
}

static bool check_path(const property *row, const void *object, cairn_error *error) {
    enum { LONGEST_PATH = 64 }; /* bytes, which also keeps its values shallow */
    return strlen(property_text(row, object)) <= LONGEST_PATH ||
           error_set(error, "expected a property such as \"throttle\" or \"motor.speed\"");
}

static bool drive_to(rule_run *run, const clause *self, double value, cairn_error *error) {
    if (!run_check_references(run, self, error))
        return false;
    cairn_constraint_state joint;
    bool is_joint = run_read_constraint(run, self->constraint, &joint);
    const char *usual = is_joint ? usual_property(&joint) : "throttle";
    return set_values(
        run, is_joint ? CAIRN_SUBJECT_CONSTRAINT : CAIRN_SUBJECT_FORCE,
        is_joint ? joint.id : run_find(run, CAIRN_FORCE, self->force),
        values_at(&run->scratch, self->property ? self->property : usual, VALUE_NUMBER(value)),
        error);
}

static bool drive(rule_run *run, const clause *self, cairn_error *error) {
    return drive_to(run, self, self->value, error);
}

static bool toggle(rule_run *run, const clause *self, cairn_error *error) {
    return drive_to(run, self, run->fired.ordinal % 2 ? self->rest : self->value, error);
}

/* A later "drive" gives it a new motor. */
static bool set_free(rule_run *run, const clause *self, cairn_error *error) {
    return run_check_references(run, self, error) &&
           set_values(run, CAIRN_SUBJECT_CONSTRAINT,
                      run_find(run, CAIRN_CONSTRAINT, self->constraint),
                      RECORD_OF(&run->scratch, {"motor", VALUE_NULL}), error);
}

/* What cannot break, such as an attachment, is removed. Releasing it again is then no mistake. */
static bool release(rule_run *run, const clause *self, cairn_error *error) {
    cairn_id id = run_find(run, CAIRN_CONSTRAINT, self->constraint);
    if (!id)
        return run->fired.ordinal || run_check_references(run, self, error);
    return set_values(run, CAIRN_SUBJECT_CONSTRAINT, id,
                      RECORD_OF(&run->scratch, {"broken", VALUE_BOOLEAN(true)}), error) ||
           remove_object(run, CAIRN_SUBJECT_CONSTRAINT, id, error);
}

static bool mend(rule_run *run, const clause *self, cairn_error *error) {
    return run_check_references(run, self, error) &&
           set_values(run, CAIRN_SUBJECT_CONSTRAINT,
                      run_find(run, CAIRN_CONSTRAINT, self->constraint),
                      RECORD_OF(&run->scratch, {"broken", VALUE_BOOLEAN(false)}), error);
}

/* Parts */

/* The part that set the rule off, unless the action names one of which that is no copy. It is zero
 * if the part has gone, which is no mistake: two rules may remove the same part. */
static cairn_id subject_of(const rule_run *run, const clause *self) {
    bool is_it = !is_given(self->part) || copies_match(run, self->part, run->fired.part);
    return run_find(run, CAIRN_PART, is_it ? (reference){.id = run->fired.part} : self->part);
}

static bool spawn(rule_run *run, const clause *self, cairn_error *error) {
    const original *source = copies_find_original(run, self->part);
    if (!source)
        return run_check_references(run, self, error);
    cairn_part_state place;
    cairn_value changes = EMPTY_RECORD;
    if (run_read_part(run, self->other_part, &place))
        value_set(&run->scratch, &changes, "position",
                  value_of_doubles(&run->scratch, place.position, 3));
    else if (is_given(self->other_part))
        return run_check_references(run, self, error);
    if (!copies_spawn(run, source, changes, self->keep, error))
        return false;
    /* The actions that follow mean the new copy by "it". */
    const byte_buffer *copies = &run->rules->copies;
    run->fired.part = LIST_ITEMS(copies, spawned_copy)[LIST_COUNT(copies, spawned_copy) - 1].id;
    return true;
}

/* The pieces of a solid go with it. */
static bool remove_part(rule_run *run, const clause *self, cairn_error *error) {
    cairn_id id = subject_of(run, self);
    const entity *painter = id ? run_entity_of_part(run, id) : NULL;
    if (painter)
        FOR_EACH_INDEXED (entity, child, run->version, ENTITIES_BY_PARENT, painter->id) {
            cairn_id piece =
                child->values.piece ? run_find(run, CAIRN_PART, child->values.part) : 0;
            if (piece && piece != id && !remove_object(run, CAIRN_SUBJECT_PART, piece, error))
                return false;
        }
    return !id || remove_object(run, CAIRN_SUBJECT_PART, id, error);
}

static bool put_back(rule_run *run, const clause *self, cairn_error *error) {
    static const char *const keys[] = {"position", "rotation", "velocity", "spin"};
    cairn_id id = subject_of(run, self);
    const original *source = copies_original_of(run, id);
    if (!source)
        return !id || error_set(error, "only a part that the rule names can be put back");
    cairn_value values = EMPTY_RECORD;
    FOR_EACH_OF (key, keys, COUNT_OF(keys))
        value_add(&run->scratch, &values, *key,
                  value_or(value_get(&source->part, *key), VALUE_NULL));
    return set_values(run, CAIRN_SUBJECT_PART, id, values, error);
}

static bool launch(rule_run *run, const clause *self, cairn_error *error) {
    cairn_id id = subject_of(run, self);
    cairn_value velocity = value_of_doubles(&run->scratch, self->vector, 3);
    return !id || set_values(run, CAIRN_SUBJECT_PART, id,
                             RECORD_OF(&run->scratch, {"velocity", velocity}), error);
}

/* Counters and time */

static bool count(rule_run *run, const clause *self, cairn_error *error) {
    const char *name = run_counter_name(run, self);
    return counter_set(run->rules, name, counter_value(run->rules, name) + self->value, error);
}

static bool reset(rule_run *run, const clause *self, cairn_error *error) {
    return counter_set(run->rules, run_counter_name(run, self), self->value, error);
}

static bool wait_seconds(rule_run *run, const clause *self, cairn_error *error) {
    (void)error;
    run->fired.due = run->time + self->seconds;
    return true;
}

/* The scene */

static bool add_entity(const rule_run *run, cairn_value values, cairn_error *error) {
    return run_apply(run, &(cairn_command){CAIRN_OP_ADD, CAIRN_SUBJECT_ENTITY, .values = values},
                     error);
}

static bool show(rule_run *run, const clause *self, cairn_error *error) {
    if (!run_check_references(run, self, error))
        return false;
    const char *content = run_expand(run, self->text ? self->text : DEFAULT_MESSAGE);
    cairn_value text = RECORD_OF(&run->scratch, {"content", VALUE_TEXT(content)});
    const entity *sign = run_find_entity(
        run, is_given(self->entity) ? self->entity : (reference){.name = MESSAGE_ENTITY});
    if (sign)
        return run_set_component(run, sign, "text", text, error);
    value_merge(&run->scratch, &text,
                RECORD_OF(&run->scratch, {"on_screen", VALUE_BOOLEAN(true)},
                          {"anchor", VALUE_TEXT("top")}, {"size", VALUE_NUMBER(0.7)},
                          {"offset", LIST_OF(&run->scratch, VALUE_INTEGER(0), VALUE_INTEGER(-1))}));
    return add_entity(
        run, RECORD_OF(&run->scratch, {"name", VALUE_TEXT(MESSAGE_ENTITY)}, {"text", text}), error);
}

static bool paint(rule_run *run, const clause *self, cairn_error *error) {
    cairn_id id = subject_of(run, self);
    if (!id)
        return true;
    cairn_value material =
        RECORD_OF(&run->scratch, {"color", value_of_floats(&run->scratch, self->color, 4)});
    const entity *painter = run_entity_of_part(run, id);
    if (painter)
        return run_set_component(run, painter, "material", material, error);
    return add_entity(
        run, RECORD_OF(&run->scratch, {"part", VALUE_INTEGER(id)}, {"material", material}), error);
}

enum { ON, OFF, OVER };

static cairn_value switched(const clause *self, bool is_on) {
    return VALUE_BOOLEAN(self->choice == OVER ? !is_on : self->choice == ON);
}

static bool reveal(rule_run *run, const clause *self, cairn_error *error) {
    const entity *target = run_find_entity(run, self->entity);
    if (!target)
        return run_check_references(run, self, error);
    return set_values(run, CAIRN_SUBJECT_ENTITY, target->id,
                      RECORD_OF(&run->scratch, {"visible", switched(self, target->values.visible)}),
                      error);
}

static bool switch_rule(rule_run *run, const clause *self, cairn_error *error) {
    const entity *target = run_find_entity(run, self->entity);
    if (!target || !target->values.rule)
        return run_check_references(run, self, error);
    cairn_value enabled = switched(self, target->values.rule->enabled);
    return run_set_component(run, target, "rule", RECORD_OF(&run->scratch, {"enabled", enabled}),
                             error);
}

static bool look(rule_run *run, const clause *self, cairn_error *error) {
    const entity *target = run_find_entity(run, self->entity);
    if (!target || !target->values.camera)
        return run_check_references(run, self, error);
    const entity *current = catalog_main_camera(run->version);
    cairn_value priority = VALUE_NUMBER(current->values.camera->priority + 1);
    return current == target ||
           run_set_component(run, target, "camera",
                             RECORD_OF(&run->scratch, {"priority", priority}), error);
}

/* The table */

#define IT                                                             \
    CLAUSE_REFERENCE("part", part, "part", .shown_default = THE_CAUSE, \
                     .help = "\"It\" is the part that set the rule off, or was just spawned.")
#define THE_JOINT CLAUSE_REFERENCE("constraint", constraint, "constraint", .help = "A joint.")
#define DRIVEN                                                                                 \
    THE_JOINT, CLAUSE_REFERENCE("force", force, "force", .help = "In place of a constraint."), \
        CLAUSE_ROW("property", TEXT, property, .shown_as = "property", .check = check_path,    \
                   .help = "Such as motor.speed, motor.position, winch or throttle."),         \
        CLAUSE_ROW("value", NUMBER, value, .low = -FAR, .high = FAR, .standard = {1})
#define COUNT_ROW(key, standard_)                                                \
    CLAUSE_ROW(key, NUMBER, value, .low = -LARGEST_COUNT, .high = LARGEST_COUNT, \
               .standard = {standard_})
#define ENTITY_ROW(key, kind) CLAUSE_REFERENCE(key, entity, kind, .help = "An entity.")

const clause_kind action_kinds[] = {
    {"drive", "Drive a motor or a force", "set {constraint|force} {property} to {value}",
     PROPERTIES(DRIVEN), .act = drive},
    {"toggle", "Toggle a motor or a force",
     "toggle {constraint|force} {property} between {value} and {rest}",
     PROPERTIES(DRIVEN, CLAUSE_ROW("rest", NUMBER, rest, .low = -FAR, .high = FAR)), .act = toggle},
    {"free", "Let a motor run free", "let {constraint} run free",
     PROPERTIES(CLAUSE_REFERENCE("constraint", constraint, "joint", .help = "It loses its motor.")),
     .act = set_free},
    {"release", "Release a joint", "release {constraint}", PROPERTIES(THE_JOINT), .act = release},
    {"mend", "Mend a joint", "mend {constraint}", PROPERTIES(THE_JOINT), .act = mend},
    {"spawn", "Spawn a copy of a part", "spawn {part} at {at} and keep {keep}",
     PROPERTIES(CLAUSE_REFERENCE("part", part, "part", .help = "The part that is copied."),
                CLAUSE_REFERENCE("at", other_part, "part", .shown_default = "its start"),
                CLAUSE_ROW("keep", INTEGER, keep, .low = 1, .high = MOST_COPIES, .standard = {50},
                           .help = "With more copies than this, the oldest is removed.")),
     .act = spawn, .needs_original = true},
    {"remove", "Remove a part", "remove {part}", PROPERTIES(IT), .act = remove_part},
    {"return", "Put a part back", "put {part} back at its start", PROPERTIES(IT), .act = put_back,
     .needs_original = true},
    {"launch", "Launch a part", "launch {part} at {velocity}",
     PROPERTIES(IT, CLAUSE_ROW("velocity", VECTOR, vector, .unit = "m/s", .low = -LARGE,
                               .high = LARGE, .standard = {0, 5, 0})),
     .act = launch},
    {"count", "Count", "add {by} to {counter}", PROPERTIES(COUNTER_ROW, COUNT_ROW("by", 1)),
     .act = count},
    {"reset", "Reset a counter", "reset {counter} to {to}",
     PROPERTIES(COUNTER_ROW, COUNT_ROW("to", 0)), .act = reset},
    {"show", "Show a message", "show {text} on {entity}",
     PROPERTIES(CLAUSE_TEXT(text, .shown_default = DEFAULT_MESSAGE,
                            .help = "A counter's name in braces stands for its value."),
                CLAUSE_REFERENCE("entity", entity, "text", .shown_default = "the screen")),
     .act = show},
    {"paint", "Paint a part", "paint {part} {color}",
     PROPERTIES(IT, CLAUSE_ROW("color", COLOR, color, .high = 1, .standard = {0.8, 0.05, 0.03, 1})),
     .act = paint},
    {"reveal", "Reveal or hide something", "make {entity} {as}",
     PROPERTIES(ENTITY_ROW("entity", "entity"),
                CLAUSE_ROW("as", CHOICE, choice, CHOICES("visible", "hidden", "toggled"))),
     .act = reveal},
    {"look", "Change the camera", "look through {camera}",
     PROPERTIES(ENTITY_ROW("camera", "camera")), .act = look},
    {"switch", "Switch a rule on or off", "switch {rule} {to}",
     PROPERTIES(ENTITY_ROW("rule", "rule"),
                CLAUSE_ROW("to", CHOICE, choice, CHOICES("on", "off", "over"))),
     .act = switch_rule},
    {"wait", "Wait", "wait {seconds}",
     PROPERTIES(CLAUSE_ROW("seconds", NUMBER, seconds, .unit = "s", .high = LONGEST_TIME,
                           .standard = {1})),
     .act = wait_seconds},
    {0}};
