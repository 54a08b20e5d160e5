/* Each kind of joint's measure function, for one width. */
#include "lanes/joint_rows.h"

void FOR_WIDTH(measure_nothing)(joint_view *view) {
    (void)view;
}

#define LIST(name, measure, ...) FOR_WIDTH(measure_##measure),
joint_measure *const FOR_WIDTH(joint_measures)[JOINT_KIND_COUNT] = {FOR_EACH_JOINT_KIND(LIST)};
