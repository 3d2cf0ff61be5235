const queue = [];
for (let i = 0; i < 30000; i++) queue.unshift(i);
print(queue[0], queue[29999], queue.length); // expect: 29999 0 30000
let total = 0;
for (let i = 0; i < 30000; i++) queue.push(queue.shift());
while (queue.length) total += queue.shift();
print(total, queue.shift(), queue.pop()); // expect: 449985000 undefined undefined
