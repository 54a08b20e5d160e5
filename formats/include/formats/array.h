/* Counting and walking arrays. */
#ifndef FORMATS_ARRAY_H
#define FORMATS_ARRAY_H

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Declares `item`, a pointer to each of `count` items in turn. `items` may be NULL if there are
 * none, and C leaves even NULL + 0 undefined: so never write this loop by hand. */
#define FOR_EACH_OF(item, items, count) \
    for (__typeof__ (&*(items))(item) = (items); (item) && (item) < (items) + (count); (item)++)

/* The same for a struct with `items` and `count`, which must not grow meanwhile. */
#define FOR_EACH(item, array) FOR_EACH_OF (item, (array).items, (array).count)

#endif
