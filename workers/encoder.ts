import { expose } from 'comlink';
import { EncoderApi } from '../src/encoder/encoder-api.ts';

expose(new EncoderApi());
