#include "model/gltf_dialect.h"

#include "gltf/standard.h"

#include <formats/binary.h>
#include <formats/json_reader.h>

/* What is lost of the last three is named elsewhere, object by object. */
static void note_extensions(model_reader *reader, const cairn_value *root) {
    static const char *const carried[] = {TEXTURE_TRANSFORM,
                                          UNLIT,
                                          "KHR_materials_pbrSpecularGlossiness",
                                          EMISSIVE_STRENGTH,
                                          "KHR_draco_mesh_compression",
                                          "KHR_binary_glTF",
                                          LIGHTS,
                                          RIGID_BODIES,
                                          IMPLICIT_SHAPES};
    const cairn_value *used = value_get(root, "extensionsUsed");
    FOR_EACH_VALUE (name, used) {
        bool is_carried = !value_text(name);
        FOR_EACH_OF (known, carried, COUNT_OF(carried))
            is_carried |= value_equal(name, &VALUE_TEXT(*known));
        if (!is_carried)
            losses_add(&reader->lost, label_of("extension", name->text, 0),
                       "glTF extensions are left out");
    }
}

static const cairn_value *extension_member(const cairn_value *holder, const char *extension,
                                           const char *key) {
    return value_get(value_get(value_get(holder, "extensions"), extension), key);
}

/* A texture's transform may choose another set of coordinates. */
static bool lift_coordinate_sets(arena *memory, cairn_value *holder) {
    const cairn_value *set = extension_member(holder, TEXTURE_TRANSFORM, "texCoord");
    bool changed = set;
    if (set)
        value_set(memory, holder, "texCoord", *set);
    EDIT_EACH_VALUE (member, memory, holder)
        changed |= member->type == CAIRN_VALUE_RECORD && lift_coordinate_sets(memory, member);
    return changed;
}

static bool fold_emissive_strength(arena *memory, cairn_value *material) {
    const cairn_value *strength = extension_member(material, EMISSIVE_STRENGTH, "emissiveStrength");
    cairn_value *factor = value_edit(memory, material, "emissiveFactor");
    if (!factor || !value_is_number(strength))
        return false;
    EDIT_EACH_VALUE (channel, memory, factor)
        *channel = VALUE_NUMBER(value_number(channel) * value_number(strength));
    return true;
}

static bool rewrite_materials(arena *memory, cairn_value *root) {
    bool changed = false;
    cairn_value *materials = value_edit(memory, root, "materials");
    EDIT_EACH_VALUE (material, memory, materials) {
        changed |= fold_emissive_strength(memory, material);
        changed |= lift_coordinate_sets(memory, material);
    }
    return changed;
}

static void write_glb(cairn_bytes text, cairn_bytes other_chunks, byte_buffer *file) {
    uint32_t padded = ((uint32_t)text.size + 3) / 4 * 4;
    const uint32_t header[] = {GLB_MAGIC, GLB_VERSION,
                               GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + padded +
                                   (uint32_t)other_chunks.size,
                               padded, GLB_JSON_CHUNK};
    FOR_EACH_OF (word, header, COUNT_OF(header))
        put_u32(file, *word);
    buffer_append(file, text.data, text.size);
    buffer_append(file, "   ", padded - text.size);
    buffer_append(file, other_chunks.data, other_chunks.size);
}

void gltf_dialect_rewrite(model_reader *reader, cairn_bytes file, byte_buffer *rewritten) {
    byte_reader bytes = reader_over(file);
    bool is_binary = take_u32(&bytes) == GLB_MAGIC;
    take_u64(&bytes); /* the version and the length */
    uint32_t text_size = take_u32(&bytes);
    take_u32(&bytes); /* the first chunk's type */
    cairn_bytes text = is_binary ? take_bytes(&bytes, text_size) : file;

    arena memory = {0};
    byte_buffer printed = {0};
    cairn_value root = VALUE_NULL;
    bool is_sound = json_read(&memory, text, &root, NULL);
    if (is_sound)
        note_extensions(reader, &root);
    if (is_sound && rewrite_materials(&memory, &root) && !memory.failed &&
        value_print(&root, 0, &printed)) {
        if (is_binary)
            write_glb(buffer_bytes(&printed), take_bytes(&bytes, reader_remaining(&bytes)),
                      rewritten);
        else
            buffer_append(rewritten, printed.data, printed.size);
    }
    buffer_release(&printed);
    arena_release(&memory);
}
