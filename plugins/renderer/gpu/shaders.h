/* The SPIR-V that the build embeds. */
#ifndef RENDERER_SHADERS_H
#define RENDERER_SHADERS_H

#include <stddef.h>
#include <stdint.h>

#define MAX_SHADERS 24

typedef struct embedded_shader {
    const char *name; /* of its source file */
    const uint32_t *words;
    size_t size; /* bytes */
} embedded_shader;

extern const embedded_shader embedded_shaders[];
extern const size_t embedded_shader_count;

#endif
