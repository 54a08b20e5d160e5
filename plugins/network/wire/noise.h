/* The handshake Noise_NNpsk0_25519_ChaChaPoly_SHA256, from libsodium's parts, as revision 34 of
 * "The Noise Protocol Framework" (Perrin, 2018) specifies it:
 *
 *   -> psk, e
 *   <- e, ee
 *
 * The first message proves that its sender knows the shared key, and is checked with hashes alone.
 * The keys that result are lost with the ephemeral ones, so a leaked invite opens no old traffic.
 */
#ifndef NETWORK_WIRE_NOISE_H
#define NETWORK_WIRE_NOISE_H

#include <cairn/base.h>

enum {
    NOISE_KEY_SIZE = 32,
    NOISE_TAG_SIZE = 16,
    NOISE_OVERHEAD = NOISE_KEY_SIZE + NOISE_TAG_SIZE /* of a handshake message, over its payload */
};

typedef struct noise_key {
    uint8_t bytes[NOISE_KEY_SIZE];
} noise_key;

/* The names are the specification's. */
typedef struct noise_handshake {
    noise_key chaining_key, hash, cipher_key;
    noise_key ephemeral, remote_ephemeral; /* this side's secret key, and the other's public one */
} noise_handshake;

typedef struct noise_keys {
    noise_key sending, receiving;
} noise_keys;

noise_key noise_random_key(void);

/* Both sides start alike, and then one writes what the other reads. Each message has room for its
 * payload and NOISE_OVERHEAD. `ephemeral` is a fresh secret key. A read that fails leaves the
 * handshake as it was. */
noise_handshake noise_start(cairn_bytes prologue, const noise_key *shared_key);
void noise_write_first(noise_handshake *state, noise_key ephemeral, cairn_bytes payload,
                       uint8_t *message);
bool noise_read_first(noise_handshake *state, cairn_bytes message, uint8_t *payload);
/* These two end the handshake, and wipe it. */
bool noise_write_second(noise_handshake *state, noise_key ephemeral, cairn_bytes payload,
                        uint8_t *message, noise_keys *keys);
bool noise_read_second(noise_handshake *state, cairn_bytes message, uint8_t *payload,
                       noise_keys *keys);

/* `sealed` is NOISE_TAG_SIZE longer than `plain`. No nonce is to be used twice with one key. */
void noise_seal(const noise_key *key, uint64_t nonce, cairn_bytes associated, cairn_bytes plain,
                uint8_t *sealed);
bool noise_open(const noise_key *key, uint64_t nonce, cairn_bytes associated, cairn_bytes sealed,
                uint8_t *plain);

#endif
