#include "fuzz/targets.hpp"
#include "game/state_table.hpp"
#include "parproof/errors.hpp"

namespace parproof::tests {
namespace {

void read_reply(std::string_view bytes) {
  constexpr rules::Offers all = {true, true, true, true, true};
  rules::Reply reply;
  const auto attempt = [&](const std::function<void()>& take) {
    try {
      reply.read(std::string(bytes), 1);
      take();
    } catch (const rules::BadReply&) {
      return;
    } catch (const InputError&) {
      return;
    }
  };
  attempt([&] { std::ignore = reply.greeting(); });
  attempt([&] { std::ignore = reply.levels(all); });
  attempt([&] { std::ignore = reply.rows(); });
  attempt([&] { std::ignore = reply.text(); });
  attempt([&] {
    detail::MemoryBudget memory(SIZE_MAX);
    rules::StateTable table(all, true, memory);
    for (const rules::Edges edges : reply.moves(2, all)) {
      for (const rules::Edge& edge : edges) {
        const Word key = table.key_of(edge.state, edge.facts);
        if (table.state_at(key) != edge.state || table.facts_at(key) != edge.facts)
          throw std::logic_error("a state that was stored reads differently");
      }
    }
  });
}

}  // namespace

FuzzTarget reply_target() {
  return {
      "replies",
      read_reply,
      {R"({"id":1,"version":1,"name":"a","extensions":[".a"],"options":{"a":"b"},"offers":["draw"]})",
       R"({"id":1,"levels":[{"state":"a","par":2,"solutions":[["u"]]},{"error":"no","line":2}]})",
       R"({"id":1,"moves":[[["a b","c",{"solved":true,"cost":2}]],[["d","",{"bound":1,"lost":true}]]]})",
       R"({"id":1,"rows":["#\u00e9"],"text":"a\n"})"}};
}

}  // namespace parproof::tests
