#include "simulated_line.h"

#include <formats/list.h>
#include <pthread.h>

enum { MOST_PEERS = 128, LARGEST_DATAGRAM = 1500 };

/* A real clock does not start at zero either. */
static const double START = 1000;

typedef struct flight {
    double arrives_at;
    uint32_t from;
    size_t size;
    uint8_t *bytes;
} flight;

typedef struct peer_end {
    simulated_line *line;
    line_quality quality;
    byte_buffer flights; /* towards it, in the order of their arrival */
} peer_end;

struct simulated_line {
    pthread_mutex_t lock;
    double now;
    uint64_t random;
    line_tap *tap;
    void *context;
    peer_end ends[MOST_PEERS];
};

simulated_line *line_create(uint64_t seed) {
    simulated_line *self = calloc(1, sizeof *self);
    if (!self)
        abort();
    pthread_mutex_init(&self->lock, NULL);
    self->now = START;
    self->random = seed;
    for (size_t i = 0; i < MOST_PEERS; i++)
        self->ends[i].line = self;
    return self;
}

void line_destroy(simulated_line *self) {
    for (size_t i = 0; i < MOST_PEERS; i++) {
        FOR_EACH_IN (flight, each, &self->ends[i].flights)
            free(each->bytes);
        buffer_release(&self->ends[i].flights);
    }
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* From 0 to below 1, by Knuth's linear congruential generator for 64 bits. */
static double chance(simulated_line *self) {
    self->random = self->random * 6364136223846793005u + 1442695040888963407u;
    return (double)(self->random >> 11) * 0x1p-53;
}

static void launch(simulated_line *self, uint32_t from, uint32_t to, cairn_bytes datagram,
                   const line_quality *quality) {
    flight made = {self->now + quality->delay + (2 * chance(self) - 1) * quality->jitter, from,
                   datagram.size, malloc(datagram.size)};
    byte_buffer *list = &self->ends[to].flights;
    if (!made.bytes || !buffer_extend(list, sizeof made))
        abort();
    memcpy(made.bytes, datagram.data, datagram.size);
    if (chance(self) < quality->damage)
        made.bytes[(size_t)(chance(self) * (double)made.size)] ^= 1;
    flight *flights = LIST_ITEMS(list, flight);
    size_t place = LIST_COUNT(list, flight) - 1;
    for (; place && flights[place - 1].arrives_at > made.arrives_at; place--)
        flights[place] = flights[place - 1];
    flights[place] = made;
}

/* An address is one more than its peer's number. */
static void send_datagram(void *context, uint64_t address, cairn_bytes datagram) {
    peer_end *end = context;
    simulated_line *self = end->line;
    uint32_t from = (uint32_t)(end - self->ends), to = (uint32_t)address - 1;
    if (to >= MOST_PEERS || !datagram.size || datagram.size > LARGEST_DATAGRAM)
        abort();
    pthread_mutex_lock(&self->lock);
    const line_quality *quality = &self->ends[from ? from : to].quality;
    if (self->tap)
        self->tap(self->context, from, to, datagram);
    if (chance(self) >= quality->loss) {
        launch(self, from, to, datagram, quality);
        if (chance(self) < quality->repeats)
            launch(self, from, to, datagram, quality);
    }
    pthread_mutex_unlock(&self->lock);
}

static size_t receive_datagram(void *context, uint64_t *from, void *datagram, size_t capacity) {
    peer_end *end = context;
    size_t size = 0;
    pthread_mutex_lock(&end->line->lock);
    const flight *first = LIST_ITEMS(&end->flights, flight);
    if (end->flights.size && first->arrives_at <= end->line->now) {
        size = first->size < capacity ? first->size : capacity;
        *from = first->from + 1;
        memcpy(datagram, first->bytes, size);
        free(first->bytes);
        LIST_ERASE(&end->flights, flight, 0, 1);
    }
    pthread_mutex_unlock(&end->line->lock);
    return size;
}

static double read_clock(void *context) {
    return line_seconds(((peer_end *)context)->line);
}

cairn_line line_end(simulated_line *self, uint32_t peer) {
    return (cairn_line){&self->ends[peer], read_clock, send_datagram, receive_datagram, 1};
}

void line_set_quality(simulated_line *self, uint32_t peer, line_quality quality) {
    pthread_mutex_lock(&self->lock);
    self->ends[peer].quality = quality;
    pthread_mutex_unlock(&self->lock);
}

void line_set_tap(simulated_line *self, line_tap *tap, void *context) {
    pthread_mutex_lock(&self->lock);
    self->tap = tap;
    self->context = context;
    pthread_mutex_unlock(&self->lock);
}

void line_advance(simulated_line *self, double seconds) {
    pthread_mutex_lock(&self->lock);
    self->now += seconds;
    pthread_mutex_unlock(&self->lock);
}

double line_seconds(simulated_line *self) {
    pthread_mutex_lock(&self->lock);
    double now = self->now;
    pthread_mutex_unlock(&self->lock);
    return now;
}
