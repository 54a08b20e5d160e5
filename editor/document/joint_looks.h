/* Showing and hiding the axles, springs and ropes that joints are drawn as. [the window's thread]
 */
#ifndef EDITOR_DOCUMENT_JOINT_LOOKS_H
#define EDITOR_DOCUMENT_JOINT_LOOKS_H

#include "document/document.h"

/* For a type of constraint. [any thread] */
bool joint_has_look(const char *type);

/* The selected joints, and those of the selected parts. */
void document_show_joints(document *self, bool shown);
bool document_shows_joint(document *self, cairn_id constraint);

/* The world's own switch, which is in its environment. */
void document_show_all_joints(document *self, bool shown);
bool document_shows_all_joints(document *self);

#endif
