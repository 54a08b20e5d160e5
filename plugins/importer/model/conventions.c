#include "model/conventions.h"

#include "model/files.h"

#include <formats/path.h>
#include <formats/text.h>
#include <stdlib.h>
#include <unzip.h>

#define INCH 0.0254 /* m */
#define FOOT 0.3048
/* A 3MF file's unit is in its first element, and so within this many bytes. */
#define HEAD_BYTES 16384

static const struct aiMetadataEntry *find_metadata(const struct aiScene *scene, const char *key,
                                                   aiMetadataType type) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (!strcmp(data->mKeys[i].data, key) && data->mValues[i].mType == type)
            return &data->mValues[i];
    return NULL;
}

/* Units, in metres; zero if the file states none */

static double metres(model_reader *reader) {
    (void)reader;
    return 1;
}

static double fbx_unit(model_reader *reader) {
    const struct aiMetadataEntry *centimetres =
        find_metadata(reader->scene, "UnitScaleFactor", AI_FLOAT);
    return centimetres ? *(const float *)centimetres->mData / 100.0 : 0;
}

static const char *read_text(model_reader *reader) {
    byte_buffer stored = {.memory = &reader->memory}, decoded = stored;
    cairn_sink sink = buffer_sink(&stored);
    cairn_bytes text;
    cairn_error error;
    bool done = reader->tools->files->read(reader->path, MAX_MODEL_FILE_BYTES, &sink, &error) &&
                text_decode(buffer_bytes(&stored), &decoded, &text, &error);
    return done ? arena_copy(&reader->memory, text) : "";
}

/* The "unit" attribute of an XML element. Both formats that have it default to millimetres. */
static double unit_attribute(const char *text, const char *element_start) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"micron", 1e-6}, {"centimeter", 0.01}, {"meter", 1},
                 {"inch", INCH},   {"foot", FOOT},       {"feet", FOOT}};
    const char *at = strstr(text, element_start);
    for (; at && *at && *at != '>'; at++) {
        if (!strchr(" \t\r\n", *at) || strncmp(at + 1, "unit", 4) != 0)
            continue;
        const char *value = at + 5 + strspn(at + 5, " \t\r\n=\"'");
        FOR_EACH_OF (unit, units, COUNT_OF(units))
            if (!strncasecmp(value, unit->name, strlen(unit->name)))
                return unit->metres;
    }
    return 0.001;
}

static double amf_unit(model_reader *reader) {
    return unit_attribute(read_text(reader), "<amf");
}

static double unit_of_3mf(model_reader *reader) {
    char name[CAIRN_PATH_CAPACITY] = "", head[HEAD_BYTES] = "";
    unzFile archive = unzOpen(reader->path);
    for (int status = unzGoToFirstFile(archive); status == UNZ_OK && !*head;
         status = unzGoToNextFile(archive)) {
        if (unzGetCurrentFileInfo(archive, &(unz_file_info){0}, name, sizeof name - 1, NULL, 0,
                                  NULL, 0) == UNZ_OK &&
            path_has_extension(name, ".model") && unzOpenCurrentFile(archive) == UNZ_OK)
            unzReadCurrentFile(archive, head, sizeof head - 1);
    }
    unzClose(archive);
    return unit_attribute(head, "<model");
}

/* The header's variable is followed by a group code, and then by its value. */
static double dxf_unit(model_reader *reader) {
    static const double units[] = {0,    INCH, FOOT,        5280 * FOOT, 1e-3,     1e-2,
                                   1,    1e3,  1e-6 * INCH, 1e-3 * INCH, 3 * FOOT, 1e-10,
                                   1e-9, 1e-6, 0.1,         10,          100};
    const char *variable = strstr(read_text(reader), "$INSUNITS");
    char *rest;
    if (!variable || strtol(variable + strlen("$INSUNITS"), &rest, 10) != 70)
        return 0;
    unsigned long code = strtoul(rest, NULL, 10);
    return code < COUNT_OF(units) ? units[code] : 0;
}

/* Axes */

typedef enum axes {
    AXES_UNSTATED,
    AXES_Y_UP,
    AXES_Z_UP,
    AXES_Z_UP_TURNED, /* and assimp has stood it up */
    AXES_IN_METADATA
} axes;

typedef struct convention {
    const char *reader_name; /* the start of assimp's name for it */
    axes stated;
    double (*unit)(model_reader *reader);
} convention;

/* assimp gives Collada and IFC in metres, and Collada y up unless it is asked not to. */
static const convention conventions[] = {{"glTF", AXES_Y_UP, metres},
                                         {"Collada", AXES_Y_UP, metres},
                                         {"Extensible 3D", AXES_Y_UP, metres},
                                         {"LightWave", AXES_Y_UP, metres},
                                         {"Autodesk FBX", AXES_IN_METADATA, fbx_unit},
                                         {"Blender", AXES_Z_UP, metres},
                                         {"3mf", AXES_Z_UP, unit_of_3mf},
                                         {"Additive manufacturing", AXES_Z_UP, amf_unit},
                                         {"Open Game Engine", AXES_Z_UP, NULL},
                                         {"TrueSpace", AXES_Z_UP, NULL},
                                         {"3D GameStudio Height", AXES_Z_UP, NULL},
                                         {"Valve SMD", AXES_Z_UP, NULL},
                                         {"Industry Foundation", AXES_Z_UP_TURNED, metres},
                                         {"Drawing Interchange", AXES_Z_UP_TURNED, dxf_unit},
                                         {"Discreet 3DS", AXES_Z_UP_TURNED, NULL},
                                         {"ASE", AXES_Z_UP_TURNED, NULL},
                                         {"Quake", AXES_Z_UP_TURNED, NULL},
                                         {"Doom 3", AXES_Z_UP_TURNED, NULL},
                                         {"Inter-Quake", AXES_Z_UP_TURNED, NULL},
                                         {"Return To Castle", AXES_Z_UP_TURNED, NULL},
                                         {"", AXES_UNSTATED, NULL}};

/* The quarter or half turn that takes that axis to y. */
static affine standing_up(cairn_import_up up) {
    static const affine turns[] = {
        [CAIRN_UP_X] = {.basis = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
        [CAIRN_UP_Y] = {.basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        [CAIRN_UP_Z] = {.basis = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
        [CAIRN_UP_MINUS_X] = {.basis = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
        [CAIRN_UP_MINUS_Y] = {.basis = {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
        [CAIRN_UP_MINUS_Z] = {.basis = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}};
    return turns[up];
}

/* FBX names the axes that point right, up and to the front, each with a sign. */
static affine fbx_axes(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    dvec3 columns[3] = {0};
    for (int ours = 0; ours < 3; ours++) {
        const struct aiMetadataEntry *axis = find_metadata(scene, keys[ours][0], AI_INT32);
        const struct aiMetadataEntry *sign = find_metadata(scene, keys[ours][1], AI_INT32);
        uint32_t theirs = axis ? *(const uint32_t *)axis->mData : 3;
        if (!sign || theirs > 2 || dvec3_length(columns[theirs]) > 0)
            return AFFINE_IDENTITY;
        columns[theirs] = dvec3_scale(dvec3_axis(ours), *(const int32_t *)sign->mData < 0 ? -1 : 1);
    }
    return (affine){.basis = {columns[0], columns[1], columns[2]}};
}

affine conventions_read(model_reader *reader, cairn_import_up up) {
    const struct aiMetadataEntry *entry =
        find_metadata(reader->scene, "SourceAsset_Format", AI_AISTRING);
    const char *name = entry ? ((const struct aiString *)entry->mData)->data : "";
    const convention *format = conventions;
    while (strncmp(name, format->reader_name, strlen(format->reader_name)) != 0)
        format++;
    reader->is_gltf = !strcmp(name, "glTF2 Importer");
    bool is_blend = !strcmp(format->reader_name, "Blender");
    reader->has_false_normals = is_blend; /* they are smooth whether or not its faces are */
    if (is_blend)
        losses_add(
            &reader->lost, (label){"the whole file"},
            "Blender's node materials and scene unit are not read; export it as glTF to keep them");
    double unit = format->unit ? format->unit(reader) : 0;
    reader->file->unit = unit > 0 && isfinite(unit) ? unit : 0;
    reader->file->states_up = format->stated != AXES_UNSTATED;

    if (up == CAIRN_UP_AS_STATED)
        return format->stated == AXES_IN_METADATA
                   ? fbx_axes(reader->scene)
                   : standing_up(format->stated == AXES_Z_UP ? CAIRN_UP_Z : CAIRN_UP_Y);
    return affine_compose(
        standing_up(up),
        standing_up(format->stated == AXES_Z_UP_TURNED ? CAIRN_UP_MINUS_Z : CAIRN_UP_Y));
}
