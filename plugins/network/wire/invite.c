#include "wire/invite.h"

#include <formats/error.h>
#include <sodium.h>
#include <stdio.h>

#define SCHEME "cairn://"
#define SPACE " \t\r\n"
#define ENCODING sodium_base64_VARIANT_URLSAFE_NO_PADDING

enum { SECRET_LENGTH = sodium_base64_ENCODED_LEN(NOISE_KEY_SIZE, ENCODING) - 1 };

static pass pass_of(const char *secret) {
    pass key = {0};
    crypto_hash_sha256(key.key.bytes, (const uint8_t *)secret, SECRET_LENGTH);
    return key;
}

pass invite_make(const char *place, char invite[CAIRN_INVITE_CAPACITY]) {
    char secret[SECRET_LENGTH + 1];
    sodium_bin2base64(secret, sizeof secret, noise_random_key().bytes, NOISE_KEY_SIZE, ENCODING);
    snprintf(invite, CAIRN_INVITE_CAPACITY, SCHEME "%s/%s", place, secret);
    return pass_of(secret);
}

bool invite_read(const char *invite, char place[PLACE_CAPACITY], pass *key, cairn_error *error) {
    invite += strspn(invite, SPACE);
    if (strncmp(invite, SCHEME, strlen(SCHEME)) != 0)
        return error_set(error, "an invite starts with " SCHEME);
    invite += strlen(SCHEME);
    size_t length = strcspn(invite, "/");
    if (!invite[length] || length >= PLACE_CAPACITY)
        return error_set(error, "an invite is " SCHEME "HOST:PORT/SECRET");
    const char *secret = invite + length + 1, *end = secret + strcspn(secret, SPACE);
    if (end - secret != SECRET_LENGTH || end[strspn(end, SPACE)])
        return error_set(
            error,
            "the invite's secret, after its last slash, must be %d characters: was all "
            "of it copied, and nothing more?",
            SECRET_LENGTH);
    snprintf(place, PLACE_CAPACITY, "%.*s", (int)length, invite);
    *key = pass_of(secret);
    return true;
}
