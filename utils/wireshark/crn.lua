-- SPDX-License-Identifier: GPL-2.0-only
-- Dissects crn's frames, in captures of link type USER0. The manual gives the layout.

local crn = Proto("crn", "Cognitive Radio Network (ns-3 crn)")

local COMMON_BYTES, TAG_BYTES = 13, 8
local FC, BROADCAST, NOBODY = 0, 0xffff, 0xffff
local REPORT, DECISION, DATA, ACK = 1, 2, 3, 4
local TYPES = { "Report", "Decision", "Data", "ACK" }
local DECISIONS = { [0] = "idle", "busy" }
local NO_YES = { [0] = "no", "yes" }

-- A field without a value is left out, so that its bare name filters for the frames that have one.
local f = {
    type = ProtoField.uint8("crn.type", "Type", base.DEC, TYPES),
    network = ProtoField.uint16("crn.network", "Network"),
    source = ProtoField.uint16("crn.source", "Source"),
    destination = ProtoField.uint16("crn.destination", "Destination"),
    su = ProtoField.uint16("crn.su", "SU"),
    length = ProtoField.uint16("crn.length", "Length"),
    slot = ProtoField.uint32("crn.slot", "Slot"),
    request = ProtoField.uint8("crn.request", "Request", base.DEC, NO_YES, 0x40),
    report_bits = ProtoField.uint8("crn.report_bits", "Report bits", base.DEC, nil, 0x0f),
    report = ProtoField.uint8("crn.report", "Report"),
    channel = ProtoField.uint8("crn.channel", "Channel"),
    decision = ProtoField.uint8("crn.decision", "Decision", base.DEC, DECISIONS),
    next_channel = ProtoField.uint8("crn.next_channel", "Next channel"),
    grant = ProtoField.uint16("crn.grant", "Grant"),
    pd = ProtoField.float("crn.pd", "Detection probability"),
    pf = ProtoField.float("crn.pf", "False-alarm probability"),
    posterior = ProtoField.float("crn.posterior", "Probability that the channel is idle"),
    sequence = ProtoField.uint32("crn.sequence", "Sequence"),
    key_bits = ProtoField.uint16("crn.key_bits", "Key length in bits"),
    protocol = ProtoField.uint16("crn.protocol", "EtherType", base.HEX),
    ciphertext = ProtoField.bytes("crn.ciphertext", "Ciphertext"),
    tag = ProtoField.bytes("crn.tag", "Tag"),
}
crn.fields = f

local malformed =
    ProtoExpert.new("crn.malformed", "Malformed frame", expert.group.MALFORMED, expert.severity.ERROR)
crn.experts = { malformed }

local function node_name(address)
    return address == FC and "FC" or address == BROADCAST and "all" or "SU " .. address
end

local function is_probability(value)
    return value >= 0 and value <= 1
end

-- Each of these returns its part of the Info column, and what is wrong with the frame, if anything.

local function read_report(body, tree)
    local flags = body(0, 1)
    local has_value, bits, value = flags:bitfield(0, 1) == 1, flags:bitfield(4, 4), body(2, 1):uint()
    tree:add(f.request, flags)
    tree:add(f.report_bits, flags)
    tree:add(f.channel, body(1, 1))
    local info = "channel " .. body(1, 1):uint()
    if has_value then
        tree:add(f.report, body(2, 1))
        info = info .. ", value " .. value
    end
    if flags:bitfield(1, 1) == 1 then
        info = info .. ", request"
    end
    if bits < 1 or bits > 8 then
        return info, "a report has 1 to 8 bits"
    end
    return info, has_value and value >= 2 ^ bits and "the value does not fit its bits"
end

local function read_decision(body, tree)
    local busy, grant, posterior = math.min(body(0, 1):uint(), 1), body(3, 2), body(13, 4):float()
    tree:add(f.decision, body(0, 1), busy)
    tree:add(f.channel, body(1, 1))
    tree:add(f.next_channel, body(2, 1))
    local info = "channel " .. body(1, 1):uint() .. " " .. DECISIONS[busy]
    if grant:uint() ~= NOBODY then
        tree:add(f.grant, grant)
        info = info .. ", grant to " .. node_name(grant:uint())
    end
    tree:add(f.pd, body(5, 4))
    tree:add(f.pf, body(9, 4))
    if posterior >= 0 then
        tree:add(f.posterior, body(13, 4))
        info = string.format("%s, P(idle) %.3f", info, posterior)
    end
    local valid = is_probability(body(5, 4):float()) and is_probability(body(9, 4):float())
    return info, not (valid and posterior <= 1) and "a probability is not from 0 to 1"
end

local function read_sequence(body, tree)
    tree:add(f.sequence, body(0, 4))
    return "sequence " .. body(0, 4):uint()
end

local function read_data(body, tree)
    local info = read_sequence(body, tree)
    local bits, payload_bytes = 8 * body(4, 1):uint(), body:len() - 7 - TAG_BYTES
    tree:add(f.key_bits, body(4, 1), bits)
    tree:add(f.protocol, body(5, 2))
    tree:add(f.ciphertext, body(7, payload_bytes))
    tree:add(f.tag, body(7 + payload_bytes, TAG_BYTES))
    info = info .. ", AES-" .. bits .. ", " .. payload_bytes .. " bytes"
    return info, bits ~= 128 and bits ~= 192 and bits ~= 256 and "no such key length"
end

local BODIES = {
    [REPORT] = { read = read_report, bytes = 3 },
    [DECISION] = { read = read_decision, bytes = 17 },
    [DATA] = { read = read_data, bytes = 7 + TAG_BYTES, has_payload = true },
    [ACK] = { read = read_sequence, bytes = 4 },
}

local function read_frame(frame, columns, tree)
    local length = frame:len() - COMMON_BYTES
    if length < 0 then
        return "Frame", "shorter than the header"
    end
    local kind, source, destination = frame(0, 1):uint(), frame(3, 2), frame(5, 2)
    tree:add(f.type, frame(0, 1))
    tree:add(f.network, frame(1, 2))
    tree:add(f.source, source)
    tree:add(f.destination, destination)
    local su = source:uint() == FC and destination or source
    if su:uint() ~= BROADCAST then
        tree:add(f.su, su):set_generated()
    end
    tree:add(f.length, frame(7, 2))
    tree:add(f.slot, frame(9, 4))
    columns.src = node_name(source:uint())
    columns.dst = node_name(destination:uint())

    local info = (TYPES[kind] or "Frame") .. ", slot " .. frame(9, 4):uint()
    local body = BODIES[kind]
    if not body then
        return info, "no such type"
    elseif frame(7, 2):uint() ~= length then
        return info, "the length field differs from the bytes captured"
    elseif length < body.bytes or length > body.bytes and not body.has_payload then
        return info, "wrong length for its type"
    end
    local details, fault = body.read(frame(COMMON_BYTES), tree)
    return info .. ", " .. details, fault
end

function crn.dissector(frame, packet, root)
    local tree = root:add(crn, frame())
    local info, fault = read_frame(frame, packet.cols, tree)
    if fault then
        tree:add_proto_expert_info(malformed, "Malformed: " .. fault)
        info = info .. " [Malformed: " .. fault .. "]"
    end
    packet.cols.protocol = "CRN"
    packet.cols.info = info
end

DissectorTable.get("wtap_encap"):add(wtap_encaps.USER0, crn)
