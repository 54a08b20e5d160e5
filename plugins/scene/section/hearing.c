#include "hearing.h"

#include "rules/rule.h"

static bool drives_something(const catalog *version, uint32_t player) {
    FOR_EACH_INDEXED (entity, each, version, ENTITIES_BY_COMPONENT, CAIRN_COMPONENT_DRIVER)
        if (each->values.driver->player == player)
            return true;
    return false;
}

static bool belongs_to_a_machine(const catalog *version, const entity *subject) {
    if (subject->components & CAIRN_COMPONENT_BINDINGS ||
        rule_works_a_machine(subject->values.rule))
        return true;
    while (!(subject->components & CAIRN_COMPONENT_PART) && subject->parent)
        subject = catalog_entity(version, subject->parent);
    return subject->components & CAIRN_COMPONENT_PART;
}

bool entity_hears(const catalog *version, const entity *listener, uint32_t player) {
    if (listener->values.driver)
        return listener->values.driver->player == player;
    return !drives_something(version, player) || !belongs_to_a_machine(version, listener);
}
