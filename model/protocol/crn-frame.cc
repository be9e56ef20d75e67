// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-frame.h"

#include <boost/endian/conversion.hpp>
#include <charconv>
#include <cstring>
#include <string_view>

namespace ns3::crn
{
namespace
{
using boost::endian::load_big_u16;
using boost::endian::load_big_u32;
using boost::endian::store_big_u16;
using boost::endian::store_big_u32;

constexpr uint8_t HAS_VALUE = 0x80;
constexpr uint8_t REQUEST = 0x40;
constexpr uint8_t BITS_MASK = 0x0f;

void
StoreFloat(uint8_t* bytes, float value)
{
    uint32_t word = 0;
    std::memcpy(&word, &value, sizeof(word));
    store_big_u32(bytes, word);
}

float
LoadFloat(const uint8_t* bytes)
{
    uint32_t word = load_big_u32(bytes);
    float value = 0;
    std::memcpy(&value, &word, sizeof(value));
    return value;
}

bool
IsProbability(float value)
{
    return value >= 0 && value <= 1;
}
} // namespace

void
Frame::Encode(Bytes& bytes) const
{
    bytes[0] = type;
    store_big_u16(&bytes[1], network);
    store_big_u16(&bytes[3], source);
    store_big_u16(&bytes[5], destination);
    store_big_u16(&bytes[7], GetSizeOnAir(type, payloadBytes) - COMMON_BYTES);
    store_big_u32(&bytes[9], slot);
    uint8_t* body = &bytes[COMMON_BYTES];
    switch (type)
    {
    case REPORT:
        body[0] = (report.value != NO_REPORT) * HAS_VALUE | report.request * REQUEST | report.bits;
        body[1] = report.channel;
        body[2] = std::max<int16_t>(report.value, 0);
        break;
    case DECISION:
        body[0] = decision.verdict.busy;
        body[1] = decision.channel;
        body[2] = decision.nextChannel;
        store_big_u16(body + 3, decision.grant);
        StoreFloat(body + 5, decision.verdict.pd);
        StoreFloat(body + 9, decision.verdict.pf);
        StoreFloat(body + 13, decision.verdict.posteriorIdle);
        break;
    case DATA:
        body[4] = KeyBits(key) / 8;
        store_big_u16(body + 5, protocol);
        [[fallthrough]];
    case ACK:
        store_big_u32(body, sequence);
    }
}

bool
Frame::Decode(const Bytes& bytes, uint32_t sizeOnAir)
{
    if (sizeOnAir < COMMON_BYTES || bytes[0] < REPORT || bytes[0] > ACK)
    {
        return false;
    }
    type = static_cast<Type>(bytes[0]);
    network = load_big_u16(&bytes[1]);
    source = load_big_u16(&bytes[3]);
    destination = load_big_u16(&bytes[5]);
    slot = load_big_u32(&bytes[9]);
    payloadBytes = sizeOnAir - GetSizeOnAir(type);
    if (load_big_u16(&bytes[7]) != sizeOnAir - COMMON_BYTES ||
        sizeOnAir != GetSizeOnAir(type, payloadBytes))
    {
        return false;
    }

    const uint8_t* body = &bytes[COMMON_BYTES];
    switch (type)
    {
    case REPORT:
        report.request = body[0] & REQUEST;
        report.bits = body[0] & BITS_MASK;
        report.channel = body[1];
        report.value = body[0] & HAS_VALUE ? int16_t{body[2]} : NO_REPORT;
        return report.bits >= 1 && report.bits <= 8 && report.value < 1 << report.bits;
    case DECISION: {
        Verdict& verdict = decision.verdict;
        verdict.busy = body[0];
        decision.channel = body[1];
        decision.nextChannel = body[2];
        decision.grant = load_big_u16(body + 3);
        verdict.pd = LoadFloat(body + 5);
        verdict.pf = LoadFloat(body + 9);
        verdict.posteriorIdle = LoadFloat(body + 13);
        return IsProbability(verdict.pd) && IsProbability(verdict.pf) && verdict.posteriorIdle <= 1;
    }
    case DATA:
        key = body[4] == 16 ? AES128 : (body[4] == 24 ? AES192 : AES256);
        protocol = load_big_u16(body + 5);
        sequence = load_big_u32(body);
        return body[4] == KeyBits(key) / 8;
    default:
        sequence = load_big_u32(body);
        return true;
    }
}

void
Frame::Describe(std::string& text) const
{
    auto field = [&text](std::string_view name, int64_t value) {
        char digits[24];
        text.append(name).append(digits,
                                 std::to_chars(digits, std::end(digits), value).ptr - digits);
    };
    text += std::array{"", "report", "decision", "data", "ack"}[type];
    field(" network=", network);
    field(" slot=", slot);
    field(" source=", source);
    field(" destination=", destination);
    switch (type)
    {
    case REPORT:
        field(" channel=", report.channel);
        field(" value=", report.value);
        field(" request=", report.request);
        break;
    case DECISION:
        field(" channel=", decision.channel);
        field(" busy=", decision.verdict.busy);
        field(" grant=", decision.grant);
        break;
    case DATA:
        field(" key_bits=", KeyBits(key));
        field(" payload_bytes=", payloadBytes);
        [[fallthrough]];
    case ACK:
        field(" sequence=", sequence);
    }
}
} // namespace ns3::crn
