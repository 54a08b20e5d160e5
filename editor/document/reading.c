/* What the latest snapshot holds. */
#include "document/document.h"

const snapshot *document_snapshot(const document *self) {
    return runner_snapshot(self->runner);
}

byte_buffer document_entities(document *self) {
    return scene_entities(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

byte_buffer document_resources(document *self) {
    return scene_resources(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

byte_buffer document_scripts(document *self) {
    return scene_scripts(self->tables.scenes, document_snapshot(self)->scene, &self->scratch);
}

const cairn_value *document_inspect_entity(document *self, cairn_id id) {
    return scene_inspect(&self->tables, document_snapshot(self)->scene, &self->scratch,
                         (item){ITEM_ENTITY, id});
}
