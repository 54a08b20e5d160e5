/* The tables that only Cairn's own solver has, beside those of dynamics/dynamics.h. */
#ifndef PHYSICS_TABLES_H
#define PHYSICS_TABLES_H

#include <cairn/physics_closest.h>
#include <cairn/physics_contacts.h>
#include <cairn/physics_snapshots.h>

extern const cairn_physics_closest physics_closest;
extern const cairn_physics_contacts physics_contacts;
extern const cairn_physics_snapshots physics_snapshots;

#endif
