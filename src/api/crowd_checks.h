/* Whether rigs and figures are sound, so that posing them reads and writes only their own arrays.
 */
#ifndef IB_CROWD_CHECKS_H
#define IB_CROWD_CHECKS_H

#include "../instancing/crowd.h"

/* All but its keyframes. */
bool ib_rig_is_valid(const ib_rig *rig);
bool ib_figure_is_valid(const ib_figure *figure);
bool ib_command_is_valid(const ib_command *command, const ib_figure *figure, bool can_mix);

#endif
