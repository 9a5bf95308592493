import io

from c45py.files.saved.model_file import read_model


def decoded_model(content, path):
    return read_model(io.BytesIO(content), path)
