// The library from C++, beside a name that Cairn uses within itself.
#include <cairn/cairn.h>
#include <cmath>
#include <memory>

extern "C" int collide();
int collide() {
    return 0;
}

int main() {
    const std::unique_ptr<cairn_sim, decltype(&cairn_close)> sim(cairn_create(nullptr, nullptr),
                                                                 cairn_close);
    cairn_part_desc ground{}, ball{};
    ground.shape.type = CAIRN_SHAPE_PLANE;
    ground.motion = CAIRN_MOTION_STATIC;
    ball.shape.type = CAIRN_SHAPE_SPHERE;
    ball.position[1] = 3;
    if (!sim || !cairn_add_part(sim.get(), &ground))
        return 1;
    const cairn_id id = cairn_add_part(sim.get(), &ball);
    for (int step = 0; step < 120; step++)
        cairn_step(sim.get());
    cairn_part_state state{};
    const bool rests =
        cairn_read_part(sim.get(), id, &state) && std::fabs(state.position[1] - 0.5) < 0.01;
    return rests ? collide() : 1;
}
