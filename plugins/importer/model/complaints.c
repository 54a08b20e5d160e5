#include "model/complaints.h"

#include <assimp/cimport.h>
#include <stdio.h>

/* Most of its warnings are of no matter to a user. Those that are have one of these phrases. */
static const char *const damage_phrases[] = {"out-of-range indices", "in the header is incorrect",
                                             "Unexpected EOF", NULL};
static const char *const omission_phrases[] = {"were dropped",
                                               "unexpected EOF",

                                               "to locate material file",
                                               "unsupported type: ",
                                               "skipping unknown Ifc",
                                               "failed to resolve all openings",
                                               "modifier is not",
                                               "invalid vertex index",
                                               NULL};

static bool has_any(const char *message, const char *const *phrases) {
    while (*phrases && !strstr(message, *phrases))
        phrases++;
    return *phrases;
}

/* An entry is like "Warn,  T0: text\n". */
static void hear(const char *entry, char *context) {
    model_reader *reader = (model_reader *)context;
    const char *text = strstr(entry, ": ");
    if (!text || (strncmp(entry, "Warn", 4) != 0 && strncmp(entry, "Error", 5) != 0))
        return;
    text += 2;
    label said;
    snprintf(said.text, sizeof said.text, "%.*s", (int)strcspn(text, "\n"), text);
    if (has_any(text, damage_phrases))
        error_set(&reader->damage, "the model is damaged: %s", said.text);
    else if (has_any(text, omission_phrases))
        losses_add(&reader->lost, said, "its reader passed over some of it");
}

void complaints_listen(model_reader *reader) {
    if (reader->isolation)
        aiAttachLogStream(&(struct aiLogStream){hear, (char *)reader});
}
