/* Application sections: a list of chunks in order of name. */
#ifndef HOST_SIMULATION_SECTIONS_H
#define HOST_SIMULATION_SECTIONS_H

#include "formats/container.h"
#include "formats/section_text.h"

#include <cairn/command.h>

#define SECTION_TYPE "APP "
#define SECTION_SCHEMA 1u
/* The limit leaves room in a file's table of chunks for those of physics. */
#define SECTION_LIMIT 4000u
/* In world text, the section that carries chunks of unknown types. No real section has the name. */
#define FOREIGN_SECTION "cairn.chunks"

/* Bytes whose `data` is NULL if there is none. */
cairn_bytes section_get(const chunk_list *sections, const char *name);
/* Content whose `data` is NULL removes it. The same content again moves nothing in memory. */
bool section_set(chunk_list *sections, const char *name, cairn_bytes content, cairn_error *error);

/* Refuses NULL, and what is not UTF-8 or is too long. */
bool section_check_name(const char *name, cairn_error *error);

/* The command that does what section_set does. It borrows the name and the content. */
static inline cairn_command section_command(const char *name, cairn_bytes content) {
    return (cairn_command){content.data ? CAIRN_OP_SET : CAIRN_OP_REMOVE, CAIRN_SUBJECT_SECTION,
                           .name = name, .content = content};
}

#endif
