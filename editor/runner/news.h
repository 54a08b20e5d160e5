/* Words by which the shell knows entries of the log. When it reads one that makes an earlier one
 * untrue, or repeats it, it takes the earlier off the screen. */
#ifndef EDITOR_RUNNER_NEWS_H
#define EDITOR_RUNNER_NEWS_H

#define NEWS_SWAP_REFUSED "The old physics runs on. "
#define NEWS_SWAP_DONE "Swapped in "

#define NEWS_PHYSICS_FAILED "the physics failed" /* the plugin's or the host's words */
#define NEWS_RUN_HALTED "Paused on step "

#define NEWS_RENDERER_FAILED "The renderer failed: "
#define NEWS_RENDERER_WORKS "The renderer works again."

#endif
