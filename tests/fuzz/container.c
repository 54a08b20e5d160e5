/* World files. Each is tried as it is, and then with its checksums repaired. */
#include "inventor.h"
#include "mutation.h"
#include "rig.h"
#include "target.h"

#include <formats/binary.h>
#include <string.h>
#include <xxhash.h>

enum { HEADER_SIZE = 16, CHUNK_START_SIZE = 12 /* type, schema and flags */ };

static void make(uint64_t *seed, byte_buffer *input) {
    cairn_simulation *world = rig_open_any(seed);
    rig_write_file(world, input);
    simulation_close(world);
}

static void repair_checksums(byte_buffer *file) {
    byte_reader reader = reader_over(buffer_bytes(file));
    take_bytes(&reader, HEADER_SIZE);
    for (uint64_t start = 0, checksum = 0; reader_remaining(&reader) >= sizeof checksum;) {
        checksum = XXH3_64bits_withSeed(file->data + start, reader.offset - start, checksum);
        memcpy(file->data + reader.offset, &checksum, sizeof checksum);
        take_u64(&reader);
        start = reader.offset;
        take_bytes(&reader, CHUNK_START_SIZE);
        take_bytes(&reader, take_u8(&reader));
        take_u64(&reader);
        take_bytes(&reader, take_u64(&reader));
    }
}

static bool run(cairn_bytes input) {
    simulation_close(rig_open(input));
    byte_buffer file = {0};
    buffer_append(&file, input.data, input.size);
    repair_checksums(&file);
    bool is_taken = rig_exercise(rig_open(buffer_bytes(&file)));
    buffer_release(&file);
    return is_taken;
}

const fuzz_target container_target = {"container", make, mutate_bytes, run};
