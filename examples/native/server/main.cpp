// A C++ server loop: a hero fights the sample game's ogre and a pack of wolves.
//
// The library decides, and the server owns the map. So `Chase` is the server's own action: it walks a monster from
// the action's start to its end, and writes `distance`, by which the sheet's `until` ends it.
//
// Usage: server SEED WOLVES

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "bt.h"

namespace {

constexpr float kStride = 0.75F;
constexpr float kKnockback = 9.0F;
constexpr float kSwordReach = 5.0F;
constexpr std::int32_t kSwordDamage = 90;
constexpr std::uint64_t kTicksPerStrike = 10;
constexpr std::uint64_t kMaxTicks = std::uint64_t{60} * BT_TICK_RATE;
constexpr std::uint64_t kWolfPack = 1;

void check(bt_status status) {
    if (status != BT_OK) {
        throw std::runtime_error(bt_last_error());
    }
}

// Calls one of the functions that end in (items, capacity, count), and makes room if it asks for more.
template <typename Item, typename Function, typename... Arguments>
void read_into(std::vector<Item> &items, Function function, Arguments... arguments) {
    std::size_t count = 0;
    items.resize(items.capacity());
    bt_status status = function(arguments..., items.data(), items.size(), &count);
    items.resize(count);
    if (status == BT_ERROR_SHORT_BUFFER) {
        status = function(arguments..., items.data(), items.size(), &count);
    }
    check(status);
}

// What the server knows of a monster.
struct Body {
    std::string name;
    float distance = 0;
    bool is_walking = false;
};

class Zone {
public:
    explicit Zone(std::uint64_t seed) { check(bt_world_create(seed, &world_)); }
    ~Zone() { bt_world_destroy(world_); }
    Zone(const Zone &) = delete;
    Zone &operator=(const Zone &) = delete;

    bool is_empty() const { return bodies_.empty(); }

    bt_agent spawn(std::int32_t monster, const std::string &name, float distance) {
        bt_agent agent = 0;
        check(bt_agent_spawn(world_, monster, &agent));
        bodies_[agent] = Body{name, distance, false};
        return agent;
    }

    void join_pack(bt_agent agent, std::uint64_t pack) const { check(bt_agent_join_pack(world_, agent, pack)); }

    void tick(std::uint64_t now) {
        for (auto &[agent, body] : bodies_) {
            if (body.is_walking) {
                body.distance = std::max(0.0F, body.distance - kStride);
            }
            if (now % kTicksPerStrike == 0 && body.distance <= kSwordReach) {
                strike(agent);
            }
        }
        for (std::int32_t monster = 0; monster < BT_NUM_MONSTERS; ++monster) {
            write_distances(monster);
        }
        check(bt_world_tick(world_));
        read_into(events_, bt_world_events, world_);
        for (const bt_event &event : events_) {
            print(now, event);
            react(event);
        }
    }

private:
    void strike(bt_agent agent) const {
        std::int32_t hp = 0;
        check(bt_agent_get_int(world_, agent, BT_VAR_HP, &hp));
        check(bt_agent_set_int(world_, agent, BT_VAR_HP, hp - kSwordDamage));
        check(bt_agent_set_bool(world_, agent, BT_VAR_HIT, true));
    }

    // One call for all the monsters of a kind.
    void write_distances(std::int32_t monster) {
        read_into(agents_, bt_pool_agents, world_, monster);
        distances_.resize(agents_.size());
        std::transform(agents_.begin(), agents_.end(), distances_.begin(),
                       [this](bt_agent agent) { return bodies_.at(agent).distance; });
        check(bt_pool_write_float(world_, monster, BT_VAR_DISTANCE, distances_.data(), distances_.size()));
    }

    void react(const bt_event &event) {
        Body &body = bodies_.at(event.agent);
        if (event.kind == BT_EVENT_DESPAWN) {
            bodies_.erase(event.agent);
        } else if (event.kind == BT_EVENT_MARK) {
            if (event.action == BT_ACTION_STOMP) {
                body.distance += kKnockback;
            }
        } else if (event.action == BT_ACTION_CHASE) {
            // However an action ends, it has exactly one end, and that comes before the next start.
            body.is_walking = event.kind == BT_EVENT_START;
        }
    }

    void print(std::uint64_t now, const bt_event &event) const {
        static const std::vector<std::string> kinds{"start", "mark", "done", "fail", "cancel", "despawn"};
        std::cout << now << ' ' << bodies_.at(event.agent).name << ' '
                  << kinds.at(static_cast<std::size_t>(event.kind));
        if (event.action != BT_NONE) {
            std::cout << ' ' << bt_name(BT_LIST_ACTIONS, event.action) << ' ' << event.frame;
        }
        if (event.mark != BT_NONE) {
            std::cout << ' ' << bt_name(BT_LIST_MARKS, event.mark);
        }
        std::cout << '\n';
    }

    bt_world world_ = 0;
    std::unordered_map<bt_agent, Body> bodies_;
    // Reused from tick to tick.
    std::vector<bt_event> events_;
    std::vector<bt_agent> agents_;
    std::vector<float> distances_;
};

void fight(std::uint64_t seed, int wolves) {
    Zone zone(seed);
    zone.spawn(BT_MONSTER_OGRE, "Ogre", 19.0F);
    // Only the first wolf is near enough to see the hero. Its howl brings the rest of the pack.
    for (int wolf = 1; wolf <= wolves; ++wolf) {
        const float distance = 9.0F * static_cast<float>(wolf);
        zone.join_pack(zone.spawn(BT_MONSTER_WOLF, "Wolf" + std::to_string(wolf), distance), kWolfPack);
    }
    for (std::uint64_t now = 0; now < kMaxTicks && !zone.is_empty(); ++now) {
        zone.tick(now);
    }
}

}  // namespace

int main(int argc, char **argv) {
    std::uint64_t seed = 0;
    int wolves = 0;
    if (argc != 3 || !(std::istringstream(argv[1]) >> seed) || !(std::istringstream(argv[2]) >> wolves)) {
        std::cerr << "usage: server SEED WOLVES\n";
        return EXIT_FAILURE;
    }
    try {
        fight(seed, wolves);
        return EXIT_SUCCESS;
    } catch (const std::exception &error) {
        std::cerr << "error: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
