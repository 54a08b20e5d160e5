/* Words by which the shell knows entries of the log. When it reads one that makes an earlier one
 * untrue, or repeats it, it takes the earlier off the screen. */
#ifndef EDITOR_RUNNER_MESSAGES_H
#define EDITOR_RUNNER_MESSAGES_H

#define MESSAGE_SWAP_REFUSED "The old physics runs on. "
#define MESSAGE_SWAP_DONE "Swapped in "

/* These two are the host's words, or the physics plugin's. */
#define MESSAGE_PHYSICS_FAILED "the physics failed"
#define MESSAGE_RUN_HALTED "Paused on step "

/* So is this, of a script. */
#define MESSAGE_SCRIPT_STOPPED " was stopped"

#define MESSAGE_RENDERER_FAILED "The renderer failed: "
#define MESSAGE_RENDERER_WORKS "The renderer works again."

#endif
