#include "conformance/checks.h"

#include "formats/array.h"
#include "formats/error.h"
#include "formats/json_reader.h"
#include "formats/text.h"
#include "formats/value.h"

const conformance_check *conformance_check_at(size_t index) {
    static const conformance_check *const lists[] = {world_checks, mechanics_checks,
                                                     extension_checks};
    FOR_EACH_OF (list, lists, COUNT_OF(lists))
        for (const conformance_check *check = *list; check->promise; check++)
            if (!index--)
                return check;
    return NULL;
}

static bool has_property(const cairn_value *properties, const char *key) {
    FOR_EACH_VALUE (each, properties) {
        const char *name = value_text(value_get(each, "name"));
        if (name && !strcmp(name, key))
            return true;
    }
    return false;
}

static bool describes_keys(const cairn_value *properties, const cairn_value *object) {
    FOR_EACH_VALUE (member, object)
        if (strcmp(member->key, "type") != 0 && !has_property(properties, member->key))
            return false;
    return true;
}

static bool describes_typed(const cairn_value *types, const cairn_value *object) {
    const cairn_value *type = value_get(types, value_text(value_get(object, "type")));
    return type && describes_keys(value_get(type, "properties"), object);
}

static bool describes(const cairn_value *description, const cairn_value *world) {
    bool is_described = true;
    FOR_EACH_VALUE (part, value_get(world, "parts"))
        is_described &= describes_keys(value_get(description, "part"), part) &&
                        describes_typed(value_get(description, "shapes"), value_get(part, "shape"));
    FOR_EACH_VALUE (constraint, value_get(world, "constraints"))
        is_described &= describes_typed(value_get(description, "constraints"), constraint);
    FOR_EACH_VALUE (force, value_get(world, "forces"))
        is_described &= describes_typed(value_get(description, "forces"), force);
    return is_described;
}

static bool must_hold(subject *test, const char *text) {
    arena memory = {0};
    cairn_value description, world;
    cairn_sink sink = buffer_sink(&test->text);
    bool must =
        text == particles ||
        (test->physics->describe(&sink) &&
         json_read(&memory, buffer_bytes(&test->text), &description, NULL) &&
         json_read(&memory, text_bytes(text), &world, NULL) && describes(&description, &world));
    arena_release(&memory);
    return must;
}

static check_result judge_refusal(subject *test) {
    if (!subject_expect_refusal(test, false, "refusing a world"))
        return CHECK_FAILED;
    if (!must_hold(test, test->world))
        return CHECK_SKIPPED;
    error_prefix(test->error, "it refuses a world that it must hold");
    return CHECK_FAILED;
}

static check_result run_check(subject *test, const conformance_check *check) {
    if (check->world && !test->physics)
        return CHECK_NOT_FOR_THIS_KIND;
    test->world = check->world;
    if (check->interface && !test->file.plugin->find_interface(check->interface)) {
        error_set(test->error, "it has no interface \"%s\"", check->interface);
        return CHECK_SKIPPED;
    }
    if (check->needs_exact_resume && plugin_resumes_inexactly(&test->file)) {
        error_set(test->error, "it declares that it does not resume exactly");
        return CHECK_SKIPPED;
    }
    if (check->world && !subject_reopen(test, &test->first, &test->host, check->world))
        return judge_refusal(test);
    bool passes = check->run ? check->run(test) : mechanics_check_outcome(test, &check->expected);
    return passes && subject_expect_no_leak(test) ? CHECK_PASSED : CHECK_FAILED;
}

check_result conformance_run(const conformance_check *check, const char *path,
                             cairn_error *detail) {
    subject test;
    check_result result =
        subject_open(&test, path, detail) ? run_check(&test, check) : CHECK_FAILED;
    subject_close(&test);
    return result;
}
