#include "model/textures.h"

#include "image.h"

#include <formats/path.h>
#include <stdio.h>

/* Allowed for each image. An image at the limit takes this much, and one past it is refused. */
#define SECONDS_AN_IMAGE 60
#define BYTES_AN_IMAGE (12.0 * MAX_IMAGE_PIXELS)

/* Where an image is, and what its item is called. */
typedef struct texture_place {
    const struct aiTexture *embedded; /* or NULL */
    char path[CAIRN_PATH_CAPACITY], label[ITEM_LABEL_CAPACITY];
} texture_place;

typedef struct name_search {
    const char *wanted;
    char found[CAIRN_PATH_CAPACITY];
} name_search;

static bool match_name(void *context, const char *name, const cairn_file_status *status) {
    name_search *search = context;
    if (status->is_folder || strcasecmp(name, search->wanted) != 0)
        return true;
    snprintf(search->found, sizeof search->found, "%s", name);
    return false;
}

/* Models are often made where a name's case does not matter. */
static bool find_in_any_case(const cairn_files *files, char *path) {
    cairn_file_status status;
    if (files->status(path, &status))
        return true;
    char folder[CAIRN_PATH_CAPACITY];
    name_search search = {.wanted = path_name(path)};
    cairn_error error;
    path_folder(folder, path);
    files->list(folder, match_name, &search, &error);
    return *search.found && path_format(path, "%s/%s", folder, search.found);
}

/* Models often name a place on their author's machine. So it tries ever shorter ends of the name,
 * each from the model's own folder. */
static void find_file(const model_reader *reader, const char *given,
                      char path[CAIRN_PATH_CAPACITY]) {
    char names[2][MAXLEN];
    snprintf(names[0], MAXLEN, "%s", given);
    for (char *letter = names[0]; *letter; letter++)
        *letter = *letter == '\\' ? '/' : *letter;
    uri_unescape(names[0], names[1]);
    int folder_length = (int)(path_name(reader->path) - reader->path);
    for (int i = 0; i < 2; i++) {
        for (const char *end = names[i]; end; end = strchr(end, '/')) {
            end += *end == '/';
            snprintf(path, CAIRN_PATH_CAPACITY, "%.*s%s", folder_length, reader->path, end);
            if (find_in_any_case(reader->tools->files, path))
                return;
        }
    }
}

/* An embedded one goes by its index ("*0") or by its original file name. */
static texture_place locate(const model_reader *reader, const char *name) {
    texture_place place = {0};
    for (unsigned i = 0; i < reader->scene->mNumTextures; i++) {
        const struct aiTexture *texture = reader->scene->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : !strcmp(texture->mFilename.data, name)) {
            place.embedded = texture;
            snprintf(place.path, sizeof place.path, "%s", reader->path);
            snprintf(place.label, sizeof place.label, "texture %u", i + 1);
            return place;
        }
    }
    find_file(reader, name, place.path);
    return place;
}

static bool decode_embedded(const struct aiTexture *texture, image *picture, cairn_error *error) {
    if (texture->mHeight == 0) /* assimp's mark of a whole image file */
        return image_decode((cairn_bytes){texture->pcData, texture->mWidth}, texture->achFormatHint,
                            picture, error);
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    if (!count)
        return error_set(error, "the image is empty");
    *picture = (image){texture->mWidth, texture->mHeight, malloc(4 * count)};
    for (size_t i = 0; picture->pixels && i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy(picture->pixels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return picture->pixels || error_out_of_memory(error);
}

static bool decode(model_reader *reader, const char *name, const texture_place *place,
                   image *picture) {
    cairn_error error;
    cairn_file_status status;
    reader_allow(reader, SECONDS_AN_IMAGE, BYTES_AN_IMAGE);
    if (!reader->tools->files->status(place->path, &status) || status.is_folder)
        error_set(&error, "the file is not beside the model");
    else if (place->embedded
                 ? decode_embedded(place->embedded, picture, &error)
                 : image_read(reader->tools, place->path, PIXELS_AS_STORED, picture, &error))
        return true;
    losses_add(&reader->lost,
               label_of("texture", path_name(place->embedded ? name : place->path), 0),
               "a texture is left out, since %s", error.message);
    return false;
}

/* Frees the picture. */
static size_t add_item(model_reader *reader, const texture_place *place, image *picture) {
    cairn_error error;
    bool done =
        source_add_image(reader->tools, reader->file, picture, place->path, place->label, &error);
    free(picture->pixels);
    if (!done)
        losses_add(&reader->lost, label_of("texture", path_name(place->path), 0), "%s",
                   error.message);
    return done ? item_count(reader->file) - 1 : NO_ITEM;
}

size_t texture_read(model_reader *reader, const char *name) {
    texture_place place = locate(reader, name);
    size_t known = source_find(reader->file, place.path, place.label);
    image picture = {0};
    return known == NO_ITEM && decode(reader, name, &place, &picture)
               ? add_item(reader, &place, &picture)
               : known;
}

static const uint8_t *nearest_pixel(const image *picture, size_t index, const image *grid) {
    size_t x = index % grid->width * picture->width / grid->width;
    size_t y = index / grid->width * picture->height / grid->height;
    return &picture->pixels[4 * (y * picture->width + x)];
}

/* A mask's opacity is its alpha if it has any, and otherwise its brightness. */
static image apply_mask(const image *colors, const image *mask) {
    size_t mask_count = (size_t)mask->width * mask->height;
    int channel = 1;
    for (size_t i = 0; i < mask_count; i++)
        channel = mask->pixels[4 * i + 3] < 255 ? 3 : channel;
    image both = (size_t)colors->width * colors->height > mask_count ? *colors : *mask;
    size_t count = (size_t)both.width * both.height;
    both.pixels = malloc(4 * count);
    for (size_t i = 0; both.pixels && i < count; i++) {
        memcpy(&both.pixels[4 * i], nearest_pixel(colors, i, &both), 3);
        both.pixels[4 * i + 3] = nearest_pixel(mask, i, &both)[channel];
    }
    return both;
}

size_t texture_read_masked(model_reader *reader, const char *name, const char *mask) {
    if (name && !strcmp(name, mask))
        return texture_read(reader, name);
    texture_place mask_place = locate(reader, mask),
                  place = name ? locate(reader, name) : mask_place;
    image white = {1, 1, (uint8_t[]){255, 255, 255, 255}}, colors = {0}, opacity = {0}, both = {0};
    if (decode(reader, mask, &mask_place, &opacity))
        both =
            apply_mask(name && decode(reader, name, &place, &colors) ? &colors : &white, &opacity);
    free(colors.pixels);
    free(opacity.pixels);
    if (!both.pixels)
        return name ? texture_read(reader, name) : NO_ITEM;
    snprintf(place.path, sizeof place.path, "%s", reader->path);
    snprintf(place.label, sizeof place.label, "masked %zu",
             LIST_COUNT(&reader->file->submeshes, submesh) + 1);
    return add_item(reader, &place, &both);
}
