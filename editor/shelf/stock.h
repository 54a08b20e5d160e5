/* What is on the shelf. Each thing is a world file in shelf/materials or shelf/parts, within the
 * program's data folder or the user's. [any thread] */
#ifndef EDITOR_SHELF_STOCK_H
#define EDITOR_SHELF_STOCK_H

#include <formats/buffer.h>
#include <formats/path.h>

typedef enum shelf_kind { SHELF_MATERIAL, SHELF_PART, SHELF_KIND_COUNT } shelf_kind;

/* Of one kind, in one folder; and bytes in a name. */
enum { MOST_ON_A_SHELF = 200, LONGEST_SHELF_NAME = 60 };

typedef struct shelf_entry {
    shelf_kind kind;
    bool is_own;
    const char *name; /* as it is shown */
    const char *path;
    int64_t modified;
} shelf_entry;

/* Zero is an empty one. Release its arena. */
typedef struct shelf_stock {
    arena memory;
    byte_buffer entries; /* by kind, then the program's before the user's, then by name */
    bool overflows;
    bool is_stale; /* its owner is to read it again */
} shelf_stock;

/* Lists the folders again, and opens no file. */
void stock_read(shelf_stock *stock, const cairn_files *files);

/* Empty if there is no such folder. */
path_text stock_path(const cairn_files *files, shelf_kind kind, bool is_own, const char *stem);
/* Refuses a name that no file can have, or that one of the user's own of that kind has already. */
bool stock_check_new_name(const cairn_files *files, shelf_kind kind, const char *name,
                          cairn_error *error);

#endif
