/* Each is one sitting at the editor. */
#ifndef TESTS_EDITOR_SCENARIOS_H
#define TESTS_EDITOR_SCENARIOS_H

#include "driver.h"
#include "worlds.h"

typedef void scenario(void **state);

/* building.c */
scenario builds_a_car, rebinds_several_at_once, pastes_a_jointed_machine, attaches_and_lifts,
    edits_through_the_panels;
/* running.c */
scenario rewinds_to_the_same_hash, drives_a_sample, survives_swaps_good_and_bad;
/* window.c */
scenario passes_vulkan_validation, keeps_unsaved_work, draws_nothing_while_idle;

#endif
