/* The types of float4.h. */
#ifndef PHYSICS_CORE_FLOAT4_TYPES_H
#define PHYSICS_CORE_FLOAT4_TYPES_H

#include "core/vector.h"

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t mask4 __attribute__((vector_size(16))); /* what comparing float4s gives */
typedef uint32_t uint4 __attribute__((vector_size(16)));

#endif
