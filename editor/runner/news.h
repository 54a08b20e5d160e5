/* How those entries of the log begin that a later entry makes untrue, and those later ones. The
 * shell takes the earlier off the screen when it reads the later. */
#ifndef EDITOR_RUNNER_NEWS_H
#define EDITOR_RUNNER_NEWS_H

#define NEWS_SWAP_REFUSED "The old physics runs on. "
#define NEWS_SWAP_DONE "Swapped in "

#define NEWS_RENDERER_FAILED "The renderer failed: "
#define NEWS_RENDERER_WORKS "The renderer works again."

#endif
