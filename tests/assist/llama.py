"""Sets up a real model server for test_llama.py: llama.cpp, and SmolLM2-135M-Instruct for it.

python -m tests.assist.llama FOLDER
LEANSIDE_TEST_LLAMA=FOLDER pytest tests/assist/test_llama.py
"""

import asyncio
import json
import sys
from pathlib import Path

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def server_in(folder):
    return folder / "llama" / "bin" / "llama-server"


def weights_in(folder):
    return folder / "smollm2.gguf"


async def install_server(folder):
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], ["llama.cpp * cpu*"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, folder / "llama", show_progress=False)


def fetched(name):
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(MODEL, name))


def table(name):
    return json.loads(fetched(name).read_bytes())


def describe_network(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def describe_tokenizer(writer):
    from gguf import TokenType

    tokenizer = table("tokenizer.json")
    numbers, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(numbers, key=numbers.get)
    controls = {each["content"] for each in tokenizer["added_tokens"] if each["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [TokenType.CONTROL if t in controls else TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_add_bos_token(False)
    writer.add_chat_template(table("tokenizer_config.json")["chat_template"])


def tensors(config):
    """NumPy has no bfloat16, which is the upper half of a float32."""
    import numpy as np

    data = fetched("model.safetensors").read_bytes()
    body = 8 + int.from_bytes(data[:8], "little")
    index = json.loads(data[8:body])
    index.pop("__metadata__", None)
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, entry in index.items():
        start, end = (body + offset for offset in entry["data_offsets"])
        halves = np.frombuffer(data[start:end], "<u2").astype(np.uint32)
        values = (halves << 16).view(np.float32).reshape(entry["shape"])
        if heads := rotated.get(name.split(".")[-2]):  # llama.cpp interleaves the rotary pairs
            values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2)
        yield name, values.reshape(entry["shape"])


def convert(target):
    import gguf

    config, unfinished = table("config.json"), target.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, values in tensors(config):
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        stored = gguf.quantize(values, kind)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(target)


if __name__ == "__main__":
    home = Path(sys.argv[1]).absolute()
    home.mkdir(parents=True, exist_ok=True)
    if not server_in(home).exists():
        asyncio.run(install_server(home))
    if not weights_in(home).exists():
        convert(weights_in(home))
