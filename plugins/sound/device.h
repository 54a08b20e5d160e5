/* The system's default audio output, through SDL. */
#ifndef SOUND_DEVICE_H
#define SOUND_DEVICE_H

#include <cairn/base.h>

typedef struct device {
    /* Fills frames at CAIRN_SOUND_RATE. It is called on SDL's thread, and must not wait. */
    void (*render)(void *context, float *samples, size_t frame_count);
    void *context;
    uint32_t handle; /* zero unless it is open */
} device;

/* For the system's list of what is playing. SDL's hints have no lock, so call it on the thread that
 * has the window, and not on the one that opens the device. */
void device_name_program(void);

/* Set `render` and `context` first. It must not move while it is open. */
bool device_open(device *self, cairn_error *error);
/* No call to `render` is under way once this returns. Accepts one that is not open. */
void device_close(device *self);

#endif
