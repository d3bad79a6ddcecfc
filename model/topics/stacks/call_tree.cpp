#include "model/topics/stacks/call_tree.h"

#include "model/import/formats/common/comparable_name.h"

namespace rankline {
namespace {

/// Turning a tree over multiplies its nodes by their depth. This many take about 300 MB.
constexpr std::size_t mostBottomUpNodes = 1'000'000;
/// Nor may it grow by more than this factor. Only recursion gives stacks that are deeper on average.
constexpr std::size_t mostGrowth = 64;

/// The greatest length to which stacks of these depths can be cut, so that they have `left` nodes together.
std::size_t affordableDepth(std::vector<std::size_t> depths, std::size_t left)
{
    std::sort(depths.begin(), depths.end());
    for (std::size_t n = 0; n < depths.size(); ++n) {
        if (const std::size_t share = left / (depths.size() - n); depths[n] > share)
            return std::max<std::size_t>(share, 1);
        left -= depths[n];
    }
    return std::numeric_limits<std::size_t>::max();
}

} // namespace

QString CallName::shortText() const
{
    return role == Role::Kernel || role == Role::Collective ? shortName(text) : text;
}

std::optional<CallId> CallTree::find(CallId parent, const CallName& name) const
{
    const auto found = m_children.constFind({parent, name});
    return found == m_children.cend() ? std::nullopt : std::optional(*found);
}

CallId CallTree::nearest(const CallTree& other, CallId id) const
{
    CallId own = root;
    for (const CallId step : other.pathTo(id)) {
        const auto next = find(own, other[step].name);
        if (!next)
            break;
        own = *next;
    }
    return own;
}

std::vector<CallId> CallTree::pathTo(CallId id) const
{
    std::vector<CallId> path;
    for (; id != root; id = m_nodes[id].parent)
        path.push_back(id);
    std::reverse(path.begin(), path.end());
    return path;
}

CallId CallTree::child(CallId parent, const CallName& name)
{
    CallId& id = m_children[{parent, name}];
    if (id == root) {
        id = size();
        m_nodes.push_back({.name = name, .parent = parent});
        m_nodes[parent].children.push_back(id);
    }
    return id;
}

void CallTree::addCall(CallId id, SliceRef slice, Time weight)
{
    ++m_nodes[id].calls;
    offerSlice(id, slice, weight);
}

void CallTree::offerSlice(CallId id, SliceRef slice, Time weight)
{
    CallNode& node = m_nodes[id];
    if (weight > node.heaviestTime || (weight == node.heaviestTime && slice < node.heaviest)) {
        node.heaviest = slice;
        node.heaviestTime = weight;
    }
}

void CallTree::finish(int rank)
{
    for (CallId id = size(); id-- > 0;) {
        CallNode& node = m_nodes[id];
        node.total += node.self;
        node.ranks = 1;
        node.leastOfRank = node.mostOfRank = node.total;
        node.rankWithMost = rank;
        if (id != root)
            m_nodes[node.parent].total += node.total;
    }
    sortChildren();
}

CallTree CallTree::bottomUp() const
{
    std::vector<std::size_t> depths(size());
    std::vector<std::size_t> stackDepths;
    for (CallId id = 1; id < size(); ++id) {
        depths[id] = depths[m_nodes[id].parent] + 1;
        if (m_nodes[id].self > 0)
            stackDepths.push_back(depths[id]);
    }
    const std::size_t mostDepth =
        affordableDepth(std::move(stackDepths), std::min(mostBottomUpNodes, mostGrowth * size()));

    CallTree turned;
    for (CallId id = 1; id < size(); ++id) {
        const CallNode& worker = m_nodes[id];
        if (worker.self == 0)
            continue;
        CallId place = root;
        CallId caller = id;
        for (std::size_t depth = 0; caller != root && depth < mostDepth; ++depth, caller = m_nodes[caller].parent) {
            place = turned.child(place, m_nodes[caller].name);
            turned.m_nodes[place].calls += worker.calls;
            turned.offerSlice(place, m_nodes[caller].heaviest, m_nodes[caller].heaviestTime);
        }
        if (caller != root)
            place = turned.child(place, {Text::tr("Further callers"), Role::Other, true});
        turned.addSelf(place, worker.self);
        turned.m_isCut |= caller != root;
    }
    turned.finish(m_nodes[root].rankWithMost);
    return turned;
}

void CallTree::merge(const CallTree& other)
{
    std::vector<CallId> places(other.size(), root);
    for (CallId id = 0; id < other.size() && other.rankCount() > 0; ++id) {
        const CallNode& added = other[id];
        if (id != root)
            places[id] = child(places[added.parent], added.name);
        offerSlice(places[id], added.heaviest, added.heaviestTime);
        CallNode& node = m_nodes[places[id]];
        const bool isFirst = node.ranks == 0;
        node.leastOfRank = isFirst ? added.leastOfRank : std::min(node.leastOfRank, added.leastOfRank);
        if (isFirst ||
            std::pair(added.mostOfRank, node.rankWithMost) > std::pair(node.mostOfRank, added.rankWithMost)) {
            node.mostOfRank = added.mostOfRank;
            node.rankWithMost = added.rankWithMost;
        }
        node.total += added.total;
        node.self += added.self;
        node.calls += added.calls;
        node.ranks += added.ranks;
    }
    m_isCut |= other.m_isCut;
}

void CallTree::sortChildren()
{
    const auto isBefore = [this](CallId left, CallId right) {
        const CallNode& a = m_nodes[left];
        const CallNode& b = m_nodes[right];
        return std::tie(b.total, a.name.text, a.name.role, a.name.isHeading) <
               std::tie(a.total, b.name.text, b.name.role, b.name.isHeading);
    };
    for (CallNode& node : m_nodes)
        std::sort(node.children.begin(), node.children.end(), isBefore);
}

} // namespace rankline
