/* Keeps a buffer filled with evenly spaced instances around a point on the x-z plane. What grows at
 * a place depends on the options and the place alone, and is the same on every machine. */
#ifndef IB_PUBLIC_SCATTER_H
#define IB_PUBLIC_SCATTER_H

#include "motion.h"
#include "saving.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_scatter ib_scatter;

/* Both are in spacings. A larger radius would hold more instances than the heap can, and farther
 * from the origin floats could no longer keep them apart. */
enum { IB_LARGEST_SCATTER_RADIUS = 4000, IB_FARTHEST_SCATTER_POINT = 1000000 };

typedef enum ib_map_type {
  IB_CONSTANT_MAP,
  IB_FLOAT_MAP,
  IB_BYTE_MAP,  /* 255 stands for 1 */
  IB_ASKED_MAP, /* ib_scatter_step asks the caller */
} ib_map_type;

/* A number for each x and z. Samples are read bilinearly. Nothing grows outside them, or where the
 * number is not finite. */
typedef struct ib_map {
  ib_map_type type;
  /* Rows of rising x, by rising z. They are not copied, so they must outlive the scatter. */
  const void *samples;
  uint32_t width, rows;  /* at least 2 each */
  double min[2], max[2]; /* x and z of the first sample, and of the last */
  double constant;
} ib_map;

/* One of the things that may grow. Each is turned at random about its up, if the buffer has
 * rotation. */
typedef struct ib_species {
  const ib_value *values; /* its kind, scale, colour and so on; they are copied */
  uint32_t value_count;
  float weight;      /* its chance, among the species that suit a place */
  float slope[2];    /* the least and the most that suit it, in radians */
  float altitude[2]; /* likewise; they may be infinite */
  float align;       /* from 0, upright, to 1, along the ground's normal */
} ib_species;

typedef struct ib_scatter_options {
  double spacing; /* no two instances are nearer */
  double radius;  /* all within it of the point are loaded */
  ib_map height;
  ib_map density; /* the share of the places where something grows */
  const ib_species *species;
  uint32_t species_count; /* 1 to 65536 */
  uint32_t seed;
} ib_scatter_options;

/* Free the scatter before its buffer. Nothing grows until it is given a point. */
ib_status ib_scatter_new(ib_buffer *buffer, const ib_scatter_options *options, ib_scatter **out);
/* Leaves its instances in the buffer, unless `remove_instances`. Does nothing with null. */
void ib_scatter_free(ib_scatter *scatter, bool remove_instances);

/* Sets the point. The work is done by ib_scatter_step. */
ib_status ib_scatter_move(ib_scatter *scatter, double x, double z);
/* Has the next steps read the maps again, between two corners, which may be infinite. Instances
 * that stay keep their ids and all but their height and rotation. */
ib_status ib_scatter_refresh(ib_scatter *scatter, const double min[2], const double max[2]);

typedef enum ib_scatter_need {
  IB_NEEDS_NOTHING,
  IB_NEEDS_STEPS,   /* to load or unload */
  IB_NEEDS_REFRESH, /* the same, and loaded instances are out of date, which is mended first */
  IB_NEEDS_DENSITY,
  IB_NEEDS_HEIGHT,
} ib_scatter_need;

typedef struct ib_scatter_work {
  ib_scatter_need need;
  /* For density or height: an x, a z and room for an answer, for each of `count` places. */
  double *places;
  uint32_t count;
} ib_scatter_work;

/* Loads or unloads about 45 instances, the nearest first, and says what is left. Call it until
 * nothing is, or the frame's time is up. `answered` is for how many of the last step's places you
 * have written answers, with no other call on the scatter between. The rest are asked for again. */
ib_status ib_scatter_step(ib_scatter *scatter, uint32_t answered, ib_scatter_work *out);

/* An instance that is removed from the buffer, by any call, never grows again. These two save and
 * replace the set of those. Bytes of another seed or spacing are IB_BAD_ARGUMENT. What a restore
 * brings back grows in the next steps. */
ib_status ib_scatter_serialize_to(ib_scatter *scatter, const ib_writer *writer);
ib_status ib_scatter_restore_from(ib_scatter *scatter, const ib_reader *reader);

/* Restoring the buffer removes nothing for good, if you call the first of these before it, and the
 * second once after it has succeeded. The scatter then takes over those of its instances that were
 * saved, as a new scatter does, and the next steps bring them up to date. */
ib_status ib_scatter_note_removals(ib_scatter *scatter);
ib_status ib_scatter_adopt(ib_scatter *scatter);

#ifdef __cplusplus
}
#endif

#endif
