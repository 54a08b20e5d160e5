/* The step's contact stage, in outline. */
#include "contacts/contacts.h"
#include "dynamics/workers.h"

void contacts_update(dynamics *dynamics) {
    FOR_EACH_WORKER(worker, dynamics) {
        worker->collisions = 0;
    }
    if (dynamics->active_pairs.count)
        contacts_catch_up(dynamics, 0);
    hits_propagate(dynamics);
    seams_hide(dynamics);
    FOR_EACH_WORKER(worker, dynamics) {
        FOR_EACH (slot, worker->overlapping_bodies) {
            body_at(dynamics, *slot)->depenetration_steps = UINT8_MAX;
        }
        worker->overlapping_bodies.count = 0;
        dynamics->plan.stale |= worker->changed_contacts;
        worker->changed_contacts = false;
    }
}
